package contrail.views.draw;

import static java.util.Objects.requireNonNull;

import java.awt.Font;
import java.awt.FontFormatException;
import java.awt.font.FontRenderContext;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The bundled font, so that the screen, images and layout agree on every machine. Measures on any thread. */
public final class Typeface {
    private static final FontRenderContext CONTEXT = new FontRenderContext(null, true, true);
    private static final Map<Boolean, Font> FONTS = new ConcurrentHashMap<>();

    /** Per character, regular then bold, at size 1. Filled as needed; a race only repeats work. */
    private static final float[] ADVANCES = new float[2 << Character.SIZE];

    /** The East Asian scripts begin here. Their characters are taken to be square. */
    private static final char FIRST_FULL_WIDTH = '\u2e80';

    private static final int MEASURING_SIZE = 100;

    private Typeface() {}

    public static InputStream open(boolean bold) {
        return open(bold ? "Bold" : "Regular");
    }

    /** Only the window's controls use this style. */
    public static InputStream openItalic() {
        return open("Italic");
    }

    private static InputStream open(String style) {
        return requireNonNull(
                Typeface.class.getResourceAsStream("/com/formdev/flatlaf/fonts/roboto/Roboto-" + style + ".ttf"));
    }

    public static double width(String text, double size, boolean bold) {
        double width = 0;
        for (int i = 0; i < text.length(); i++) {
            width += advance(text.charAt(i), bold);
        }
        return width * size;
    }

    /** The text if it fits, else its beginning and an ellipsis; empty if not even two characters fit. */
    public static String elide(String text, double size, boolean bold, double room) {
        double used = 0;
        int fitting = 0;
        for (int i = 0; i < text.length(); i++) {
            used += advance(text.charAt(i), bold) * size;
            if (used > room + 0.01) {
                return fitting < 2 ? "" : text.substring(0, fitting) + "…";
            }
            boolean ellipsisFits = used + advance('…', bold) * size <= room;
            if (ellipsisFits && !Character.isHighSurrogate(text.charAt(i))) {
                fitting = i + 1;
            }
        }
        return text;
    }

    /** Falls back on the system's fonts for scripts that the bundled one lacks. */
    static Font font(String text, double size, boolean bold) {
        Font font = FONTS.computeIfAbsent(bold, Typeface::load);
        if (font.canDisplayUpTo(text) >= 0) {
            font = new Font(Font.SANS_SERIF, bold ? Font.BOLD : Font.PLAIN, 1);
        }
        return font.deriveFont((float) size);
    }

    private static Font load(boolean bold) {
        try (InputStream in = open(bold)) {
            return Font.createFont(Font.TRUETYPE_FONT, in);
        } catch (IOException e) {
            // Java reads a font through the temporary folder, which may be missing or full.
            return new Font(Font.SANS_SERIF, bold ? Font.BOLD : Font.PLAIN, 1);
        } catch (FontFormatException e) {
            throw new IllegalStateException("The bundled font cannot be loaded", e);
        }
    }

    private static float advance(char c, boolean bold) {
        int index = 2 * c + (bold ? 1 : 0);
        if (ADVANCES[index] == 0) {
            ADVANCES[index] = measure(c, bold);
        }
        return ADVANCES[index];
    }

    /** Never 0, which stands for a character that is not measured yet. */
    private static float measure(char c, boolean bold) {
        if (c >= FIRST_FULL_WIDTH) {
            return 1;
        }
        String text = String.valueOf(c < ' ' ? ' ' : c);
        float width = (float)
                font(text, MEASURING_SIZE, bold).getStringBounds(text, CONTEXT).getWidth();
        return Math.max(0.001f, width / MEASURING_SIZE);
    }
}
