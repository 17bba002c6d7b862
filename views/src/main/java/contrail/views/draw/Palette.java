package contrail.views.draw;

import contrail.model.ThreadState;
import contrail.model.data.facts.Pauses;

/** The colours of charts. State colours stay apart under the common kinds of colour blindness. */
public enum Palette {
    LIGHT,
    DARK;

    public int background() {
        return pick(0xFFFFFF, 0x1E1F22);
    }

    public int panel() {
        return pick(0xF7F8FA, 0x2B2D30);
    }

    public int grid() {
        return pick(0xEBECF0, 0x313338);
    }

    public int border() {
        return pick(0xC9CCD6, 0x4E5157);
    }

    public int text() {
        return pick(0x1E1F22, 0xDFE1E5);
    }

    public int muted() {
        return pick(0x6C707E, 0x9DA0A8);
    }

    public int accent() {
        return pick(0x3574F0, 0x548AF7);
    }

    public int danger() {
        return pick(0xD1242F, 0xF75464);
    }

    /** More than in the baseline. It stays apart from {@link #shrank} under colour blindness. */
    public int grew() {
        return pick(0xE8702A, 0xEE7A38);
    }

    public int shrank() {
        return pick(0x3583D6, 0x4A94E6);
    }

    public int user() {
        return pick(0x5B8DEF, 0x4F7FDB);
    }

    public int system() {
        return pick(0xE8A33D, 0xD6973A);
    }

    public int machine() {
        return pick(0xDFE1E5, 0x43454A);
    }

    public int pause(Pauses.Kind kind) {
        return kind == Pauses.Kind.GC ? pick(0xB0428F, 0xD670B8) : muted();
    }

    /** Stalls are loud, and idleness is faint. */
    public int state(ThreadState state) {
        return switch (state) {
            case RUNNING -> pick(0x2FA882, 0x2FA07C);
            case BLOCKED -> pick(0xD9500B, 0xEE6A2C);
            case WAITING -> pick(0xEDB211, 0xEBC242);
            case PARKED -> pick(0xB5175E, 0xD93A86);
            case SLEEPING -> pick(0x4DB2EE, 0x6FBDEE);
            case IO -> pick(0x1B5FAE, 0x3B72EA);
            case IDLE -> pick(0xDAE0EB, 0x3A404D);
            case UNKNOWN -> pick(0xF0F1F4, 0x2B2D31);
        };
    }

    /** Tells apart a few series that have no colour of their own. */
    public int series(int index) {
        int[] colours = {
            user(), system(), pick(0x2FA882, 0x2FA07C), pick(0xB0428F, 0xD670B8), pick(0x4DB2EE, 0x8FD3F4), muted()
        };
        return colours[index % colours.length];
    }

    /** A quiet colour that stays the same for a name. */
    public int named(String name) {
        int[] hues = {0x5B8DEF, 0x2FA882, 0xE8A33D, 0x9B7FE0, 0x3FB4C9, 0xD670B8, 0x8FB339, 0xE07B5B};
        return tint(hues[Math.floorMod((name.hashCode() * 31) >> 3, hues.length)], 0.45);
    }

    /** The colour thinned with the background: 0 is the background itself. */
    public int tint(int colour, double strength) {
        int mixed = 0xFF000000;
        for (int shift = 0; shift < 24; shift += 8) {
            double channel = channel(colour, shift) * strength + channel(background(), shift) * (1 - strength);
            mixed |= (int) Math.round(channel) << shift;
        }
        return mixed;
    }

    public static int translucent(int colour, double opacity) {
        return ((int) Math.round(opacity * 255) << 24) | (colour & 0xFFFFFF);
    }

    /** Black or white, whichever reads better on the fill. */
    public static int on(int fill) {
        double brightness = 0.3 * channel(fill, 16) + 0.59 * channel(fill, 8) + 0.11 * channel(fill, 0);
        return brightness > 142 ? 0xFF1E1F22 : 0xFFFFFFFF;
    }

    private static int channel(int colour, int shift) {
        return (colour >> shift) & 0xFF;
    }

    private int pick(int light, int dark) {
        return 0xFF000000 | (this == LIGHT ? light : dark);
    }
}
