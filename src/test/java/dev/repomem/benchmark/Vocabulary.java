package dev.repomem.benchmark;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/**
 * Draws words as a team's notes use them: a few very often, and most rarely (Zipf's law). The common ones are real
 * English, since an embedding model cuts invented words into many more tokens.
 */
final class Vocabulary {
    private static final List<String> SMALL_WORDS = words("""
            the to a is in of and it when for with not on that before after if be from by because must only so an
            but as or are every then its at can until each will without this which should than into both
            """);

    private static final List<String> TERMS = words("""
            test build run file service request error deploy database server change config user cache version job
            client fail update call return data table branch check set use release queue migration query time log
            script order start worker timeout index response schema module field value package container pipeline
            retry connection event path message environment production staging write read handler endpoint default
            flag column local header cluster image library payment customer session account lock thread memory
            limit batch dependency process route status task transaction upload restart merge commit network port
            proxy storage bucket template component render page form browser style bundle compile generate import
            export parse format encode stream buffer socket gateway region replica backup restore snapshot rollback
            monitor alert metric trace dashboard report invoice product price cart checkout inventory shipment
            refund discount currency locale translation search filter sort cursor offset record row document folder
            volume disk mount node host domain certificate permission role policy tenant owner team review approve
            reject validate verify assert mock fixture seed coverage lint warning exception crash leak deadlock race
            latency throughput load scale pool size count total amount number date zone clock schedule trigger hook
            callback listener consumer producer topic partition broker webhook payload body content type interface
            class method function argument option setting variable constant property attribute object array list
            map entry item resource provider adapter plugin extension framework runtime compiler linker binary
            artifact registry repository manifest checksum signature archive compress extract install upgrade remove
            delete create insert select join group split copy move rename replace reset refresh reload flush drain
            block wait sleep poll push pull fetch send receive publish subscribe notify email mobile desktop tablet
            screen button dialog menu layout theme font color icon asset thumbnail video audio preview draft history
            audit legacy stale fresh empty missing duplicate invalid broken slow fast large small remote shared
            private public internal external global nested hidden optional required manual automatic nightly weekly
            primary secondary temporary permanent silent flaky stable unsafe strict lazy eager parallel serial
            partial complete pending active idle ready healthy expired disabled enabled deprecated generated cached
            signed sorted failed blocked skipped ignored dropped loaded started stopped running building testing
            loading parsing writing reading routing billing logging caching breaks causes needs expects requires
            throws returns creates removes ignores depends overrides prevents allows keeps holds takes makes shows
            first last next previous second minute hour day month twice again early later inside outside instead
            already still sometimes usually rarely exactly directly safely quietly reason cause symptom workaround
            solution decision convention rule pattern example problem issue incident outage regression conflict
            mismatch overflow boundary threshold quota budget capacity pressure traffic spike window interval delay
            deadline priority sequence counter gauge sample ratio percent average maximum minimum range prefix
            suffix label marker comment heading paragraph character byte string integer decimal boolean pointer
            reference context scope state phase stage step loop condition guard wrapper helper builder factory
            manager controller resolver scheduler executor dispatcher validator formatter converter serializer
            loader mapper watcher collector exporter importer balancer firewall subnet address tunnel daemon kernel
            driver shell terminal console editor workspace sandbox platform vendor partner supplier warehouse
            catalog category coupon receipt ledger balance transfer subscription trial contract profile avatar
            contact calendar reminder campaign survey feedback ticket support language country postal carrier
            parcel pickup delivery tracking forecast estimate analytics experiment variant rollout canary fallback
            mirror shard segment vacuum constraint foreign unique view procedure isolation statement
            docker kubernetes postgres redis kafka nginx terraform gradle maven python java react linux windows
            """);

    private static final List<String> SYLLABLES =
            words("ka lo mi ra ten vor sil dan pe ru zo bel fin gar hu nex ol qua tri wen ar bi cor du el fa jo lum");
    private static final List<String> EXTENSIONS = words("java ts py sql yaml go");
    private static final int NAMES = 20_000;
    private static final int TAGS = 400;

    private static final double[] SMALL_WORD_ODDS = zipf(SMALL_WORDS.size());
    private static final double[] TERM_ODDS = zipf(TERMS.size());
    private static final double[] NAME_ODDS = zipf(NAMES);
    private static final double[] TAG_ODDS = zipf(TAGS);

    private final Random random;

    Vocabulary(Random random) {
        this.random = random;
    }

    /** Returns the next word of running text. */
    String word() {
        int chance = random.nextInt(100);
        if (chance < 38) {
            return SMALL_WORDS.get(draw(SMALL_WORD_ODDS));
        }
        if (chance < 92) {
            return term();
        }
        return chance < 97 ? name(draw(NAME_ODDS)) : identifier();
    }

    String term() {
        return TERMS.get(draw(TERM_ODDS));
    }

    String tag() {
        return TERMS.get(draw(TAG_ODDS));
    }

    /** Returns an invented name, as of a service or a customer, that few notes share. */
    String rareName() {
        return name(random.nextInt(NAMES));
    }

    String camelCase() {
        return anyTerm() + capitalised(anyTerm()) + capitalised(term());
    }

    String path() {
        return "src/" + term() + "/" + anyTerm() + "_" + term() + "."
                + EXTENSIONS.get(random.nextInt(EXTENSIONS.size()));
    }

    static String capitalised(String word) {
        return Character.toUpperCase(word.charAt(0)) + word.substring(1);
    }

    private String identifier() {
        return switch (random.nextInt(6)) {
            case 0 -> (term() + "_" + anyTerm()).toUpperCase(Locale.ROOT);
            case 1 -> term() + "." + anyTerm() + "." + term();
            case 2 -> path();
            case 3 -> "--" + anyTerm() + "=" + random.nextInt(1000);
            default -> camelCase();
        };
    }

    private String anyTerm() {
        return TERMS.get(random.nextInt(TERMS.size()));
    }

    private static String name(int rank) {
        int base = SYLLABLES.size();
        return SYLLABLES.get(rank % base) + SYLLABLES.get(rank / base % base) + SYLLABLES.get(rank / base / base);
    }

    private int draw(double[] odds) {
        int found = Arrays.binarySearch(odds, random.nextDouble() * odds[odds.length - 1]);
        return found < 0 ? -found - 1 : found;
    }

    /** Returns the running sum of each rank's weight. */
    private static double[] zipf(int ranks) {
        double[] sums = new double[ranks];
        double sum = 0;
        for (int rank = 0; rank < ranks; rank++) {
            sum += 1 / (rank + 2.7);
            sums[rank] = sum;
        }
        return sums;
    }

    private static List<String> words(String text) {
        return List.of(text.strip().split("\\s+"));
    }
}
