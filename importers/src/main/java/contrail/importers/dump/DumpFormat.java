package contrail.importers.dump;

import contrail.importers.files.Input;
import contrail.importers.format.Format;
import contrail.importers.format.Load;
import contrail.model.Recording;
import java.io.IOException;
import java.util.Optional;

/** Thread dumps and javacores. Each file is one recording. */
public final class DumpFormat implements Format {
    private final Load load;

    public DumpFormat(Load load) {
        this.load = load;
    }

    @Override
    public boolean take(Input input) throws IOException {
        Optional<Recording> recording = DumpImporter.read(input);
        recording.ifPresent(load::add);
        return recording.isPresent();
    }
}
