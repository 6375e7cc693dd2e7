package dev.repomem.secrets;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Files;
import java.nio.file.Path;

/** Prints how fast the files that are named, and then each {@link AwkwardText}, are scanned at 1, 2 and 4 MB. */
public final class ScanRate {
    private static final int RUNS = 2;

    /** Processor time, unlike the clock, leaves out what else the machine is doing. */
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    private ScanRate() {}

    public static void main(String[] files) throws IOException {
        System.out.println("   1 MB    2 MB    4 MB  (MB/s)");
        for (String file : files) {
            print(file, Files.readString(Path.of(file)));
        }
        AwkwardText.units().forEach(unit -> print(unit, new FakeValues(1).fill(unit)));
    }

    private static void print(String label, String unit) {
        for (int megabytes = 1; megabytes <= 4; megabytes *= 2) {
            int size = megabytes * 1_000_000;
            String text = unit.repeat(size / unit.length() + 1).substring(0, size);
            long best = Long.MAX_VALUE;
            for (int run = 0; run < RUNS; run++) {
                long start = THREADS.getCurrentThreadCpuTime();
                Detector.scan(text);
                best = Math.min(best, THREADS.getCurrentThreadCpuTime() - start);
            }
            System.out.printf("%7.1f ", megabytes * 1e9 / best);
        }
        System.out.println(" " + label);
    }
}
