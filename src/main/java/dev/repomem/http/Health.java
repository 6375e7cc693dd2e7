package dev.repomem.http;

import java.io.IOException;
import java.util.List;
import java.util.function.BooleanSupplier;

/** Answers {@code /healthz} and {@code /readyz} for anyone, with a word and no more, and passes on the rest. */
public final class Health implements Route {
    private final BooleanSupplier ready;
    private final Route rest;

    public Health(BooleanSupplier ready, Route rest) {
        this.ready = ready;
        this.rest = rest;
    }

    @Override
    public HttpReply answer(HttpCall call) throws IOException {
        if (!isCheck(call)) {
            return rest.answer(call);
        }
        call.note("path", call.path());
        return call.path().equals("/healthz") || ready.getAsBoolean()
                ? HttpReply.text(200, "ok")
                : HttpReply.text(503, "not ready");
    }

    static boolean isCheck(HttpCall call) {
        return List.of("GET", "HEAD").contains(call.method())
                && List.of("/healthz", "/readyz").contains(call.path());
    }
}
