package contrail.model.diagnosis.compare;

import java.util.Locale;

/** What a change amounts to. The names in JSON are a promise to programs. */
public enum Verdict {
    WORSE,
    BETTER,
    /** Within the variation of the runs, too small to matter, or without a direction. */
    NOISE;

    static Verdict ofRise(double rise) {
        return rise > 0 ? WORSE : BETTER;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
