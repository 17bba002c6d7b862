package contrail.icons;

import static java.util.Objects.requireNonNull;

import java.util.Locale;
import javafx.scene.Node;
import javafx.scene.image.Image;
import org.kordamp.ikonli.carbonicons.CarbonIcons;
import org.kordamp.ikonli.javafx.FontIcon;

/** An icon takes its colour from the style sheet, through the style class {@code icon-NAME}. */
public enum Icon {
    OVERVIEW(CarbonIcons.DASHBOARD),
    THREADS(CarbonIcons.ROADMAP),
    CPU(CarbonIcons.CHART_AREA),
    BLOCKING(CarbonIcons.LOCKED),
    MODULES(CarbonIcons.CHART_TREEMAP),
    FLAME(CarbonIcons.FIRE),
    REQUESTS(CarbonIcons.TIMER),
    CALLS(CarbonIcons.CODE),
    IO(CarbonIcons.ARROWS_HORIZONTAL),
    DUMPS(CarbonIcons.CAMERA),
    EXCEPTIONS(CarbonIcons.FLASH),
    MEMORY(CarbonIcons.CHIP),
    JVM(CarbonIcons.SETTINGS),
    COMPARE(CarbonIcons.COMPARE),
    QUERY(CarbonIcons.DATA_BASE),
    RUN(CarbonIcons.PLAY_FILLED_ALT),
    CANCEL(CarbonIcons.STOP_FILLED_ALT),
    SWAP(CarbonIcons.ARROWS_HORIZONTAL),
    PREVIOUS(CarbonIcons.CHEVRON_LEFT),
    NEXT(CarbonIcons.CHEVRON_RIGHT),
    RECORDING(CarbonIcons.DOCUMENT),
    FOLDER(CarbonIcons.FOLDER),
    FINDINGS(CarbonIcons.IDEA),
    EVENTS(CarbonIcons.TABLE),
    DETAILS(CarbonIcons.LIST),
    PROBLEMS(CarbonIcons.WARNING_ALT),
    INFO(CarbonIcons.INFORMATION),
    WARNING(CarbonIcons.WARNING_ALT_FILLED),
    CRITICAL(CarbonIcons.ERROR_FILLED),
    SEARCH(CarbonIcons.SEARCH),
    IMAGE(CarbonIcons.IMAGE),
    COPY(CarbonIcons.COPY),
    SAVE(CarbonIcons.DOWNLOAD),
    CLOSE(CarbonIcons.CLOSE),
    HIDE(CarbonIcons.SUBTRACT),
    NOTES(CarbonIcons.NOTEBOOK),
    ADD(CarbonIcons.ADD),
    EDIT(CarbonIcons.EDIT),
    DELETE(CarbonIcons.TRASH_CAN),
    FIT(CarbonIcons.FIT_TO_SCREEN),
    ZOOM_IN(CarbonIcons.ZOOM_IN),
    ZOOM_OUT(CarbonIcons.ZOOM_OUT),
    ZOOM_RESET(CarbonIcons.ZOOM_RESET),
    DROP(CarbonIcons.UPLOAD),
    PAUSE(CarbonIcons.PAUSE),
    RESUME(CarbonIcons.PLAY),
    STOP(CarbonIcons.STOP),
    SAMPLE(CarbonIcons.PLAY);

    private final CarbonIcons glyph;

    Icon(CarbonIcons glyph) {
        this.glyph = glyph;
    }

    public Node node() {
        FontIcon icon = new FontIcon(glyph);
        icon.getStyleClass().add("icon-" + name().toLowerCase(Locale.ROOT));
        return icon;
    }

    /** The application's own artwork. */
    public static Image logo() {
        return new Image(requireNonNull(Icon.class.getResource("contrail.png")).toExternalForm());
    }
}
