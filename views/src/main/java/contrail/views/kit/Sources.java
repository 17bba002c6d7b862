package contrail.views.kit;

import contrail.model.data.table.Frame;
import java.util.List;
import javafx.beans.value.ObservableValue;

/** The source files in the places that the user has named. */
public interface Sources {
    /** What a search for a class's source came to. */
    sealed interface Lookup {}

    /** The location names the file, and the archive if it is in one. */
    record Found(String location, List<String> lines) implements Lookup {}

    /** The reason is one or more sentences. */
    record Missing(String reason) implements Lookup {}

    /** Changes whenever the places are named anew, after which a search may find something else. */
    ObservableValue<?> revision();

    /** Reads files, so not for the FX thread. */
    Lookup find(String className);

    /** Asks for the places, and for the command that starts the IDE. */
    void configure();

    /** Starts the user's command on the frame's file and line, or gives a notice that says why it cannot. */
    void openInIde(Frame frame);
}
