package contrail.importers.jfr;

import contrail.importers.files.Input;
import contrail.importers.format.Format;
import contrail.importers.format.Load;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Flight recordings. The files of one folder or archive are read together, because a run may span several. So are paths that
 * share a chunk, as two dumps of one recording do.
 */
public final class JfrFormat implements Format {
    private final Load load;
    private final List<JfrImporter> filled = new ArrayList<>();
    private JfrImporter importer;

    public JfrFormat(Load load) {
        this.load = load;
        importer = new JfrImporter(load);
    }

    @Override
    public String kind() {
        return "flight recording";
    }

    @Override
    public boolean take(Input input) throws IOException {
        return !input.isBareJavacore() && importer.add(input);
    }

    @Override
    public void finishPath(Path path) {
        importer.setPath(path);
        for (JfrImporter earlier : List.copyOf(filled).reversed()) {
            if (importer.sharesChunkWith(earlier)) {
                filled.remove(earlier);
                importer.takeOver(earlier);
            }
        }
        filled.add(importer);
        importer = new JfrImporter(load);
    }

    @Override
    public void finishLoad() {
        filled.forEach(each -> load.attempt(each.name(), each::read));
    }
}
