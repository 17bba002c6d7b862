package contrail.app.shell;

import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import contrail.app.settings.Settings;
import contrail.model.data.text.Secrecy;
import contrail.views.draw.DisplayOptions;
import contrail.views.draw.Palette;
import contrail.views.draw.Typeface;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import javafx.application.Application;
import javafx.application.ColorScheme;
import javafx.application.Platform;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Parent;
import javafx.scene.text.Font;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;

/** Theme, font size and time zone: remembered, and applied to every window and chart. */
public final class Appearance {
    public enum Theme {
        SYSTEM,
        LIGHT,
        DARK
    }

    private static final double USUAL_FONT_SIZE = 13;
    private static final int SMALLEST_FONT_SIZE = 10;
    private static final int LARGEST_FONT_SIZE = 24;

    private final Settings settings;
    private final ObjectProperty<DisplayOptions> display;
    private final ObjectProperty<Theme> theme;
    private boolean revealSecrets;
    private @Nullable ZoneId borrowedZone;

    public Appearance(Settings settings) {
        this.settings = settings;
        theme = new SimpleObjectProperty<>(storedTheme());
        for (InputStream font : List.of(Typeface.open(false), Typeface.open(true), Typeface.openItalic())) {
            try (font) {
                Font.loadFont(font, USUAL_FONT_SIZE);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        display = new SimpleObjectProperty<>(stored());
        display.map(DisplayOptions::palette)
                .subscribe(palette -> Application.setUserAgentStylesheet(
                        (palette == Palette.DARK ? new PrimerDark() : new PrimerLight()).getUserAgentStylesheet()));
        Platform.getPreferences().colorSchemeProperty().subscribe((_, _) -> display.set(stored()));
    }

    public ReadOnlyObjectProperty<DisplayOptions> display() {
        return display;
    }

    public static String styleSheet() {
        return requireNonNull(Appearance.class.getResource("contrail.css")).toExternalForm();
    }

    /** Keeps the root of a window styled. */
    public Subscription dress(Parent root) {
        root.getStylesheets().add(styleSheet());
        return display.subscribe(now -> {
            root.getStyleClass().removeAll("light", "dark");
            root.getStyleClass().add(now.palette() == Palette.DARK ? "dark" : "light");
            root.setStyle("-fx-font-size: " + Math.round(now.scale() * USUAL_FONT_SIZE) + "px;");
        });
    }

    public ReadOnlyObjectProperty<Theme> theme() {
        return theme;
    }

    public void setTheme(Theme chosen) {
        theme.set(chosen);
        change("theme", chosen.name().toLowerCase(Locale.ROOT));
    }

    public void changeFontSize(int step) {
        change("fontSize", Math.clamp(Math.round(fontSize()) + step, SMALLEST_FONT_SIZE, LARGEST_FONT_SIZE));
    }

    public void resetFontSize() {
        change("fontSize", Math.round(USUAL_FONT_SIZE));
    }

    /** An empty id follows the system. */
    public void setZone(String id) {
        borrowedZone = null;
        change("zone", id);
    }

    /** Shows times in this zone without remembering it, until the user chooses one. Null ends that. */
    public void borrowZone(@Nullable ZoneId zone) {
        borrowedZone = zone;
        display.set(stored());
    }

    public void toggleClockTime() {
        change("clockTime", !display.get().clockTime());
    }

    /** This one is never remembered. */
    public void toggleSecrets() {
        revealSecrets = !revealSecrets;
        display.set(stored());
    }

    private double fontSize() {
        return settings.number("fontSize", USUAL_FONT_SIZE, SMALLEST_FONT_SIZE, LARGEST_FONT_SIZE);
    }

    private void change(String key, Object value) {
        settings.set(key, value);
        display.set(stored());
    }

    private DisplayOptions stored() {
        boolean dark = theme.get() == Theme.SYSTEM
                ? Platform.getPreferences().getColorScheme() == ColorScheme.DARK
                : theme.get() == Theme.DARK;
        return new DisplayOptions(
                dark ? Palette.DARK : Palette.LIGHT,
                borrowedZone == null ? storedZone() : borrowedZone,
                !settings.text("clockTime", "").equals("false"),
                fontSize() / USUAL_FONT_SIZE,
                revealSecrets ? Secrecy.REVEALED : Secrecy.MASKED);
    }

    private Theme storedTheme() {
        String name = settings.text("theme", "");
        return Arrays.stream(Theme.values())
                .filter(candidate -> candidate.name().equalsIgnoreCase(name))
                .findFirst()
                .orElse(Theme.SYSTEM);
    }

    private ZoneId storedZone() {
        String zone = settings.text("zone", "");
        return ZoneId.getAvailableZoneIds().contains(zone) ? ZoneId.of(zone) : ZoneId.systemDefault();
    }
}
