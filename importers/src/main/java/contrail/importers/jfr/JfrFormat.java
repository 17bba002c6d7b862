package contrail.importers.jfr;

import contrail.importers.files.Input;
import contrail.importers.format.Format;
import contrail.importers.format.Load;
import java.io.IOException;
import java.nio.file.Path;

/** Flight recordings. The files of one folder or archive are read together, because a run may span several. */
public final class JfrFormat implements Format {
    private final Load load;
    private JfrImporter importer;

    public JfrFormat(Load load) {
        this.load = load;
        importer = new JfrImporter(load);
    }

    @Override
    public boolean take(Input input) throws IOException {
        return importer.add(input);
    }

    @Override
    public void finishPath(Path path) throws IOException {
        JfrImporter filled = importer;
        importer = new JfrImporter(load);
        filled.read(path);
    }
}
