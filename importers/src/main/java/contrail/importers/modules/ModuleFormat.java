package contrail.importers.modules;

import contrail.importers.files.Input;
import contrail.importers.files.Unpacker;
import contrail.importers.format.Format;
import contrail.importers.format.Load;
import contrail.model.Recording;
import contrail.model.ThreadInfo;
import contrail.model.TimeRange;
import contrail.model.data.EpochNanos;
import contrail.model.data.Origin;
import contrail.model.data.facts.Facts;
import contrail.model.data.facts.ModuleDescriptors;
import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.ClassFile;
import java.lang.module.InvalidModuleDescriptorException;
import java.lang.module.ModuleDescriptor;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Collectors;
import java.util.zip.ZipFile;

/** A JDK's image, modular jars, jmods and compiled descriptors. Those under one path are one recording. Nothing in them is run. */
public final class ModuleFormat implements Format {
    private static final String DESCRIPTOR = "module-info.class";
    private static final int MOST_DESCRIPTOR_BYTES = 1 << 22;
    private static final int MAJOR_VERSION_AT = 6;

    private final Load load;
    private final List<ModuleDescriptor> found = new ArrayList<>();
    private final List<Input> inputs = new ArrayList<>();

    public ModuleFormat(Load load) {
        this.load = load;
    }

    @Override
    public String kind() {
        return "module descriptors";
    }

    @Override
    public boolean take(Input input) throws IOException {
        List<ModuleDescriptor> descriptors = switch (input.magic()) {
            case RuntimeImage.MAGIC, RuntimeImage.SWAPPED_MAGIC ->
                RuntimeImage.files(input.content(), "module-info").stream()
                        .map(bytes -> read(bytes, Set::of))
                        .toList();
            case "504b0304", "4a4d0100" -> inArchive(input);
            case "cafebabe" ->
                input.name().endsWith(DESCRIPTOR) && input.size() < MOST_DESCRIPTOR_BYTES
                        ? List.of(read(Files.readAllBytes(input.content()), Set::of))
                        : List.of();
            default -> List.of();
        };
        found.addAll(descriptors);
        if (!descriptors.isEmpty()) {
            inputs.add(input);
        }
        return !descriptors.isEmpty();
    }

    @Override
    public void finishPath(Path path) {
        if (!found.isEmpty()) {
            long time = EpochNanos.of(inputs.getFirst().modified());
            Origin origin = new Origin(
                    Unpacker.nameOf(path), Origin.Kind.MODULES, List.of(path), null, null, null, null, List.of());
            load.add(new Recording(
                    origin,
                    new TimeRange(time, time),
                    List.of(ThreadInfo.NONE),
                    List.of(),
                    new Facts.Builder()
                            .add(new ModuleDescriptors(List.copyOf(found)))
                            .build(),
                    List.of()));
        }
        found.clear();
        inputs.clear();
    }

    /** A jar without a descriptor counts only if its manifest names it as a module. */
    private static List<ModuleDescriptor> inArchive(Input input) throws IOException {
        try (JarFile jar = new JarFile(input.content().toFile(), false, ZipFile.OPEN_READ, Runtime.version())) {
            Supplier<Set<String>> packages = () -> jar.versionedStream()
                    .map(JarEntry::getName)
                    .filter(name -> name.endsWith(".class") && name.contains("/"))
                    .map(name -> name.substring(0, name.lastIndexOf('/')).replace('/', '.'))
                    .filter(name -> !name.contains("-"))
                    .collect(Collectors.toSet());
            JarEntry entry = jar.getJarEntry(input.name().endsWith(".jmod") ? "classes/" + DESCRIPTOR : DESCRIPTOR);
            if (entry != null) {
                try (InputStream in = jar.getInputStream(entry)) {
                    return List.of(read(in.readNBytes(MOST_DESCRIPTOR_BYTES), packages));
                }
            }
            String name = jar.getManifest() == null
                    ? null
                    : jar.getManifest().getMainAttributes().getValue("Automatic-Module-Name");
            return name == null
                    ? List.of()
                    : List.of(ModuleDescriptor.newAutomaticModule(name)
                            .packages(packages.get())
                            .build());
        } catch (InvalidModuleDescriptorException | IllegalArgumentException e) {
            throw new IOException("its module descriptor is not valid (" + e.getMessage() + ")", e);
        }
    }

    /** The JDK refuses the class files of a later release, although descriptors have not changed. */
    private static ModuleDescriptor read(byte[] bytes, Supplier<Set<String>> packages) {
        ByteBuffer buffer = ByteBuffer.wrap(bytes);
        if (bytes.length > MAJOR_VERSION_AT + 1 && buffer.getShort(MAJOR_VERSION_AT) > ClassFile.latestMajorVersion()) {
            buffer.putShort(MAJOR_VERSION_AT, (short) ClassFile.latestMajorVersion());
        }
        return packages.get().isEmpty() ? ModuleDescriptor.read(buffer) : ModuleDescriptor.read(buffer, packages);
    }
}
