package contrail.model.export.fleet;

import contrail.model.TextOptions;
import contrail.model.export.catalog.SafeNames;
import contrail.model.export.catalog.Table;
import contrail.model.export.sql.ParquetWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BinaryOperator;

/**
 * Adds recordings to a data set. All their files are made in a work folder, then renamed into place, and the receipt
 * follows. Writers of the same input make the same files, so it does not matter whose rename comes first.
 */
public final class DataSetWriter implements AutoCloseable {
    private static final String RECEIPT = "receipt.json";

    private final DataSet dataSet;
    private final WorkFolder work;
    private final StoredSchema schema;
    private final Map<String, List<Receipt>> receiptsByHead = new HashMap<>();
    private final Map<String, Receipt> receipts = new HashMap<>();
    private final Map<String, Receipt> successors = new HashMap<>();

    private DataSetWriter(DataSet dataSet) throws IOException {
        this.dataSet = dataSet;
        schema = new StoredSchema(dataSet);
        work = new WorkFolder(dataSet);
    }

    /** Makes the data set if the folder is missing or empty, and clears up after writers that were killed. */
    public static DataSetWriter open(Path folder) throws IOException {
        checkIsFree(folder);
        DataSet dataSet = new DataSet(folder);
        dataSet.checkVersion();
        DataSetWriter writer = new DataSetWriter(dataSet);
        try {
            writer.prepare();
        } catch (IOException e) {
            writer.close();
            throw e;
        }
        return writer;
    }

    /** The receipt of this input, or of the input that replaced it, if all its files are there. */
    public Optional<Receipt> find(String content) throws IOException {
        Path file = dataSet.receiptFile(content);
        if (!receipts.containsKey(content)) {
            DataSet.read(file, Receipt.class).ifPresent(this::remember);
        }
        return Optional.ofNullable(successors.getOrDefault(content, receipts.get(content)))
                .filter(this::isWhole);
    }

    /** The inputs in the data set that have a piece which begins as one of these does. */
    public List<Receipt> relatedTo(List<Piece> pieces) {
        return pieces.stream()
                .flatMap(piece -> receiptsByHead.getOrDefault(piece.head(), List.of()).stream())
                .map(Receipt::content)
                .distinct()
                .filter(content -> !successors.containsKey(content))
                .map(receipts::get)
                .toList();
    }

    /** Adds the tables of the recordings of one input, by their IDs, and takes out what they replace. */
    public Receipt add(
            String content,
            List<Piece> pieces,
            Map<String, List<Table<?>>> recordings,
            List<Receipt> replaced,
            TextOptions options)
            throws IOException {
        dropSuccessorsOf(content);
        try {
            Map<String, List<String>> written = new LinkedHashMap<>();
            for (Map.Entry<String, List<Table<?>>> recording : recordings.entrySet()) {
                written.put(recording.getKey(), stage(recording.getKey(), recording.getValue(), options));
            }
            return commit(new Receipt(content, pieces, written, List.of()), replaced);
        } finally {
            work.clear();
        }
    }

    /** Writes the receipt, which from then on stands for the replaced ones too. */
    public Receipt commit(Receipt receipt, List<Receipt> replaced) throws IOException {
        Set<String> replaces = new TreeSet<>(receipt.replaces());
        for (Receipt earlier : replaced) {
            replaces.add(earlier.content());
            replaces.addAll(earlier.replaces());
        }
        replaces.remove(receipt.content());
        Receipt full =
                new Receipt(receipt.content(), receipt.pieces(), receipt.tablesByRecording(), List.copyOf(replaces));
        Path draft = Files.write(work.newPath(), DataSet.json(full));
        Folders.replace(draft, work.folder().resolve(RECEIPT));
        publish(work.folder());
        remember(full);
        for (Receipt earlier : replaced) {
            removeFiles(earlier);
        }
        return full;
    }

    @Override
    public void close() throws IOException {
        work.close();
    }

    /** The listing comes first, since another writer may make the data set at any moment. */
    private static void checkIsFree(Path folder) throws IOException {
        if (Files.exists(folder) && !Files.isDirectory(folder)) {
            throw new IOException(folder + " is a file. Parquet is written to a folder.");
        }
        boolean isEmpty = DataSet.entries(folder).stream()
                .map(entry -> String.valueOf(entry.getFileName()))
                .allMatch(name -> name.startsWith(".") || name.equals("lost+found"));
        if (!isEmpty && !DataSet.isAt(folder)) {
            throw new IOException(
                    folder + " holds other files. Name a new or empty folder, or one that convert has written.");
        }
    }

    private void prepare() throws IOException {
        if (DataSet.read(dataSet.versionFile(), Integer.class).isEmpty()) {
            Folders.replace(Files.writeString(work.newPath(), DataSet.SCHEMA_VERSION + "\n"), dataSet.versionFile());
        }
        WorkFolder.removeAbandoned(dataSet, this::publish);
        dataSet.receipts(_ -> {}).forEach(this::remember);
        for (Receipt receipt : receipts.values()) {
            if (successors.containsKey(receipt.content())) {
                removeFiles(receipt);
            }
        }
    }

    /** Returns the tables in the order in which they are to appear. To other readers, a row in "recordings" says that the rest is there. */
    private List<String> stage(String recording, List<Table<?>> tables, TextOptions options) throws IOException {
        schema.admit(tables, work);
        List<String> names = new ArrayList<>();
        try (ParquetWriter parquet = new ParquetWriter(tables, options)) {
            for (int number = 0; number < tables.size(); number++) {
                String name = schema.folderOf(tables.get(number));
                Path folder =
                        Files.createDirectories(work.folder().resolve(recording).resolve(SafeNames.folder(name)));
                Path draft = folder.resolve("draft");
                parquet.write(number, schema.storedNames(tables.get(number)), draft);
                Folders.replace(draft, folder.resolve(DataSet.FILE_NAME));
                names.add(name);
            }
        }
        names.sort(Comparator.comparing(DataSet.RECORDINGS::equals));
        return names;
    }

    /** A work folder with a receipt has all its files, so anyone can finish what its writer began. */
    private void publish(Path folder) throws IOException {
        Path file = folder.resolve(RECEIPT);
        Receipt receipt = DataSet.read(file, Receipt.class).orElse(null);
        if (receipt == null) {
            return;
        }
        for (Map.Entry<String, List<String>> recording :
                receipt.tablesByRecording().entrySet()) {
            for (String table : recording.getValue()) {
                Path staged = folder.resolve(recording.getKey()).resolve(SafeNames.folder(table));
                Path partition = dataSet.partition(table, recording.getKey());
                Path stored = partition.resolve(DataSet.FILE_NAME);
                if (Files.exists(staged) && !Folders.moveIfAbsent(staged, partition) && !DataSet.isWhole(stored)) {
                    Folders.replace(staged.resolve(DataSet.FILE_NAME), stored);
                }
            }
        }
        Folders.replace(file, dataSet.receiptFile(receipt.content()));
    }

    /** An input that was replaced is converted again only if the user deleted what replaced it. That must no longer hide it. */
    private void dropSuccessorsOf(String content) throws IOException {
        if (!successors.containsKey(content)) {
            return;
        }
        for (Receipt receipt : List.copyOf(receipts.values())) {
            if (receipt.replaces().contains(content)) {
                removeFiles(receipt);
                Files.deleteIfExists(dataSet.receiptFile(receipt.content()));
            }
        }
        receipts.clear();
        receiptsByHead.clear();
        successors.clear();
        dataSet.receipts(_ -> {}).forEach(this::remember);
    }

    private void remember(Receipt receipt) {
        if (receipts.put(receipt.content(), receipt) == null) {
            receipt.pieces()
                    .forEach(piece -> receiptsByHead
                            .computeIfAbsent(piece.head(), _ -> new ArrayList<>())
                            .add(receipt));
        }
        for (String earlier : receipt.replaces()) {
            successors.merge(
                    earlier,
                    receipt,
                    BinaryOperator.maxBy(
                            Comparator.comparingInt(one -> one.replaces().size())));
        }
    }

    private boolean isWhole(Receipt receipt) {
        return receipt.tablesByRecording().entrySet().stream()
                .allMatch(recording -> recording.getValue().stream()
                        .allMatch(table -> schema.knows(table)
                                && DataSet.isWhole(dataSet.partition(table, recording.getKey())
                                        .resolve(DataSet.FILE_NAME))));
    }

    private void removeFiles(Receipt receipt) throws IOException {
        for (Map.Entry<String, List<String>> recording :
                receipt.tablesByRecording().entrySet()) {
            for (String table : recording.getValue().reversed()) {
                Folders.delete(dataSet.partition(table, recording.getKey()));
            }
        }
    }
}
