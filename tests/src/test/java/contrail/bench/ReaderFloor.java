package contrail.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;
import jdk.jfr.ValueDescriptor;
import jdk.jfr.consumer.EventStream;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedFrame;
import jdk.jfr.consumer.RecordedStackTrace;

/** What the JDK's reader costs on one thread when nothing is kept. Arguments: "bare" or "fields", and a recording. */
final class ReaderFloor {
    private final Set<RecordedStackTrace> seen = Collections.newSetFromMap(new WeakHashMap<>());
    private long touched;

    private ReaderFloor() {}

    public static void main(String[] arguments) throws IOException {
        ReaderFloor floor = new ReaderFloor();
        long start = System.nanoTime();
        try (EventStream stream = EventStream.openFile(Path.of(arguments[1]))) {
            stream.setOrdered(false);
            stream.setReuse(true);
            stream.onEvent(arguments[0].equals("bare") ? _ -> floor.touched++ : floor::askForEverything);
            stream.start();
        }
        System.out.println((System.nanoTime() - start) / 1e9 + " " + floor.touched);
    }

    /** Asks for each field once, and for the frames of each stack that is new. */
    private void askForEverything(RecordedEvent event) {
        for (ValueDescriptor field : event.getFields()) {
            Object value = event.getValue(field.getName());
            touched += value == null ? 0 : 1;
            if (value instanceof RecordedStackTrace stack && seen.add(stack)) {
                for (RecordedFrame frame : stack.getFrames()) {
                    touched += frame.getMethod() == null ? 0 : frame.getLineNumber();
                }
            }
        }
    }
}
