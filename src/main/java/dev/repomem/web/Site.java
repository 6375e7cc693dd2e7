package dev.repomem.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.repomem.entry.Limits;
import dev.repomem.http.HttpCall;
import dev.repomem.http.HttpReply;
import dev.repomem.http.Route;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;

/** Decides who is answered, and gives every reply its protective headers. */
final class Site implements Route {
    private static final String POLICY = "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; "
            + "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'; "
            + "require-trusted-types-for 'script'";

    /** The largest entry, when each of its bytes is a line break that travels as six. */
    private static final int LONGEST_FORM = 7 * Limits.FILE_BYTES;

    private static final Map<String, String> ASSETS = Map.of(
            "/style.css", "text/css; charset=utf-8",
            "/page.js", "text/javascript; charset=utf-8",
            "/icon.svg", "image/svg+xml");

    private final Entrance entrance;
    private final Views views;
    private final Templates templates = new Templates();

    Site(Entrance entrance, Views views) {
        this.entrance = entrance;
        this.views = views;
    }

    @Override
    public HttpReply answer(HttpCall call) throws IOException {
        return route(call)
                .with("Content-Security-Policy", POLICY)
                // With no-referrer a browser would also hide the Origin of our own forms.
                .with("Referrer-Policy", "same-origin")
                .with("Cross-Origin-Opener-Policy", "same-origin")
                .with("Cross-Origin-Resource-Policy", "same-origin")
                .with("X-DNS-Prefetch-Control", "off");
    }

    private HttpReply route(HttpCall call) throws IOException {
        boolean posts = call.method().equals("POST");
        if (!posts && !call.method().equals("GET")) {
            return HttpReply.text(405, "The page takes only GET and POST.").with("Allow", "GET, POST");
        }
        String type = ASSETS.get(call.path());
        if (type != null && !posts) {
            return HttpReply.of(
                    200, type, Templates.resource(call.path().substring(1)).getBytes(UTF_8));
        }
        Optional<Form> query = Form.parse(call.query());
        if (query.isEmpty()) {
            return HttpReply.text(400, "The address is garbled.");
        }
        Optional<String> cookie = query.get().find("key").flatMap(entrance::redeem);
        if (cookie.isPresent()) {
            return redirect("").with("Set-Cookie", cookie.get());
        }
        if (!call.path().startsWith(entrance.home())
                || !entrance.admits(call.header("Cookie").orElse(""))) {
            entrance.turnedAway();
            return html(403, templates.fill("locked", Map.of()));
        }
        String name = call.path().substring(entrance.home().length());
        return posts ? post(name, call) : send(views.get(name, query.get()));
    }

    private HttpReply post(String name, HttpCall call) throws IOException {
        // The server has refused a foreign Origin already, and a browser names one in every POST.
        if (call.header("Origin").isEmpty()) {
            return HttpReply.text(403, "A change must come from the page itself, and this one names no Origin.");
        }
        Optional<byte[]> body = call.body(LONGEST_FORM);
        if (body.isEmpty()) {
            return HttpReply.text(413, "The text is over the limit of 1 MiB for an entry. Go back and shorten it.");
        }
        return Form.parse(new String(body.get(), UTF_8))
                .map(form -> send(views.post(name, form)))
                .orElseGet(() -> HttpReply.text(400, "The form is garbled, so nothing was changed."));
    }

    private HttpReply send(Reply reply) {
        if (reply instanceof Reply.Redirect redirect) {
            return redirect(redirect.to());
        }
        Reply.Page page = (Reply.Page) reply;
        Map<String, Object> frame = views.frame(page);
        frame.put("home", entrance.home());
        frame.put("body", templates.fill(page.template(), page.model()));
        return html(page.status(), templates.fill("frame", frame));
    }

    private HttpReply redirect(String view) {
        return HttpReply.empty(303).with("Location", entrance.home() + view);
    }

    private static HttpReply html(int status, String page) {
        return HttpReply.of(status, "text/html; charset=utf-8", page.getBytes(UTF_8));
    }
}
