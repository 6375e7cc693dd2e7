package dev.repomem.benchmark;

/** A column of the report. */
enum Tool {
    HYBRID("repomem"),
    KEYWORDS("repomem, keywords only"),
    REFERENCE("reference"),
    DEVKIT("devkit"),
    MULCH("mulch"),
    EMPTY_JVM("empty JVM");

    final String title;

    Tool(String title) {
        this.title = title;
    }
}
