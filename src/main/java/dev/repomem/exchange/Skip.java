package dev.repomem.exchange;

import dev.repomem.secrets.Masks;
import dev.repomem.system.OneLine;

/** A file, or a part of one, that gave no entry. Both texts are single lines without credentials. */
public record Skip(String place, String why) {
    public Skip {
        place = OneLine.of(Masks.hide(place), 400);
        why = OneLine.of(Masks.hide(why), 400);
    }
}
