package contrail.importers.machine;

import contrail.importers.files.Input;
import contrail.importers.files.PlainLines;
import contrail.importers.meaning.LogRecording;
import contrail.importers.meaning.Stamp;
import contrail.model.Recording;
import contrail.model.data.EpochNanos;
import contrail.model.data.Origin;
import contrail.model.data.facts.ClassHistogram;
import java.io.IOException;
import java.lang.constant.ClassDesc;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The class histograms of jmap and jcmd, from HotSpot and OpenJ9. */
final class Histograms implements MachineFormat.Tool {
    static final Pattern HEADER = Pattern.compile(" *num +(?:#instances +#bytes|object count +total size) +class name");
    private static final Pattern ROW = Pattern.compile(" *\\d+:? +(\\d{1,15}) +(\\d{1,15}) +(\\S+).*");

    private final LogRecording recording = new LogRecording(Origin.Kind.READINGS);
    private final List<ClassHistogram> histograms = new ArrayList<>();

    /** One without a date above it has its file's time. Those of one time stay in the order of reading. */
    @Override
    public void read(Input input) throws IOException {
        List<Stamp> dates = new ArrayList<>();
        recording.readFrom(input);
        PlainLines.read(input, _ -> {}, (line, _, _) -> {
            Matcher row = ROW.matcher(line);
            if (HEADER.matcher(line).lookingAt()) {
                recording.lack =
                        dates.isEmpty() ? recording.lack : dates.getLast().lack();
                histograms.add(new ClassHistogram(
                        dates.isEmpty()
                                ? EpochNanos.of(input.modified())
                                : dates.getLast().nanos(),
                        new HashMap<>()));
            } else if (row.matches() && !histograms.isEmpty()) {
                histograms
                        .getLast()
                        .byClass()
                        .merge(
                                className(row.group(3)),
                                new ClassHistogram.Size(Long.parseLong(row.group(1)), Long.parseLong(row.group(2))),
                                ClassHistogram.Size::plus);
            } else {
                Stamp.in(line, input.modified()).ifPresent(dates::add);
            }
            return true;
        });
    }

    private static String className(String written) {
        try {
            return written.startsWith("[") ? arrayName(ClassDesc.ofDescriptor(written.replace('.', '/'))) : written;
        } catch (IllegalArgumentException e) {
            return written;
        }
    }

    private static String arrayName(ClassDesc type) {
        if (type.isArray()) {
            return arrayName(type.componentType()) + "[]";
        }
        return type.packageName().isEmpty() ? type.displayName() : type.packageName() + "." + type.displayName();
    }

    @Override
    public List<Recording> finish() {
        for (ClassHistogram histogram : histograms) {
            recording.covers(histogram.timeNanos());
            recording.facts.add(histogram);
        }
        return List.of(recording.build(""));
    }
}
