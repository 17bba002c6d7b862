package contrail.importers.dump.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import contrail.importers.dump.listed.DumpHeader;
import contrail.importers.dump.listed.DumpTimes;
import contrail.importers.dump.listed.Interner;
import contrail.importers.dump.listed.ListedDump;
import contrail.importers.dump.listed.ListedThread;
import contrail.importers.dump.listed.Lock;
import contrail.importers.dump.listed.NamedOwner;
import contrail.importers.dump.text.CommonLines;
import contrail.model.Cancellation;
import contrail.model.ThreadState;
import java.io.IOException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads one dump in JSON. Only one thread at a time is held as a tree, because there may be a million. */
final class JsonDump {
    private final ListedDump dump;

    private final Interner interner;
    private final Map<Long, ListedThread> byId = new HashMap<>();
    private final Map<ListedThread, Long> carrierIds = new HashMap<>();

    JsonDump(DumpHeader header, Interner interner) {
        dump = new ListedDump(header);
        this.interner = interner;
    }

    /** Reads the value that the parser stands before. If it breaks off, the threads up to there are kept. */
    ListedDump read(JsonParser parser) throws IOException {
        try {
            if (parser.nextToken() == JsonToken.START_ARRAY) {
                readThreads(parser);
            } else {
                readObject(parser);
            }
        } catch (JsonProcessingException e) {
            dump.header.cut = true;
        }
        carrierIds.forEach((thread, id) -> thread.carrier = byId.get(id));
        return dump;
    }

    private void readObject(JsonParser parser) throws IOException {
        while (!parser.getParsingContext().inRoot() && parser.nextToken() != null) {
            if (parser.currentToken() == JsonToken.START_ARRAY && "threads".equals(parser.currentName())) {
                readThreads(parser);
            } else if (parser.currentToken().isScalarValue() && parser.currentName() != null) {
                readProperty(parser);
            }
        }
    }

    private void readProperty(JsonParser parser) throws IOException {
        switch (parser.currentName()) {
            case "processId" -> dump.header.processId = Math.max(0, parser.getValueAsLong());
            case "time" -> dump.header.setTime(DumpTimes.parse(parser.getText()), DumpHeader.Clock.ZONED);
            case "runtimeVersion" -> dump.header.vm = "Java " + parser.getText();
            default -> {
                // The rest describes the containers that the threads are in.
            }
        }
    }

    private void readThreads(JsonParser parser) throws IOException {
        while (parser.nextToken() == JsonToken.START_OBJECT) {
            Cancellation.check();
            JsonNode json = parser.readValueAsTree();
            ListedThread thread = threadOf(json);
            if (thread != null && (thread.javaId == 0 || byId.putIfAbsent(thread.javaId, thread) == null)) {
                dump.threads.add(thread);
                dump.header.stacksOnly = !json.has("state") && !json.has("threadState");
                if (json.has("carrier")) {
                    carrierIds.put(thread, json.path("carrier").asLong());
                }
            }
        }
    }

    /**
     * Reads one thread in the JSON of {@code Thread.dump_to_file} or of Spring Boot's actuator. Null if the object is
     * a thread in neither layout.
     */
    private @Nullable ListedThread threadOf(JsonNode json) {
        ListedThread thread = null;
        if (json.has("tid") && json.has("stack")) {
            thread = ofThreadFile(json);
        } else if (json.has("threadState") && (json.has("threadName") || json.has("threadId"))) {
            thread = ofActuator(json);
        }
        if (thread != null) {
            keepText(json, thread);
        }
        return thread;
    }

    private ListedThread ofThreadFile(JsonNode json) {
        ListedThread thread = new ListedThread(json.path("name").asText(""));
        thread.javaId = json.path("tid").asLong();
        thread.state = state(json.path("state"));
        json.path("stack").forEach(frame -> thread.stack.add(interner.frame(frame.asText())));
        // JDK 21 does not mark virtual threads here, but their stacks end in a method of their own.
        thread.virtual = json.path("virtual").asBoolean()
                || (!thread.stack.isEmpty()
                        && thread.stack.getLast().method().className().equals("java.lang.VirtualThread"));
        for (JsonNode lock :
                new JsonNode[] {json.at("/parkBlocker/object"), json.path("waitingOn"), json.path("blockedOn")}) {
            CommonLines.awaited(lock.asText(""), thread);
        }
        long ownerId = json.at("/parkBlocker/owner").asLong();
        if (ownerId > 0) {
            thread.owner = NamedOwner.withId("", ownerId);
        }
        for (JsonNode frame : json.path("monitorsOwned")) {
            frame.path("locks").forEach(lock -> thread.hold(Lock.parse(lock.asText(""))));
        }
        return thread;
    }

    private ListedThread ofActuator(JsonNode json) {
        ListedThread thread = new ListedThread(json.path("threadName").asText(""));
        thread.javaId = json.path("threadId").asLong();
        thread.state = state(json.path("threadState"));
        for (JsonNode frame : json.path("stackTrace")) {
            String method = frame.path("className").asText() + "."
                    + frame.path("methodName").asText();
            thread.stack.add(
                    interner.frame(method + "(:" + frame.path("lineNumber").asInt() + ")"));
        }
        thread.awaited = Lock.parse(json.path("lockName").asText(""));
        if (json.path("lockOwnerId").asLong() > 0) {
            thread.owner = NamedOwner.withId(
                    json.path("lockOwnerName").asText(""),
                    json.path("lockOwnerId").asLong());
        }
        json.path("lockedMonitors").forEach(lock -> thread.hold(lockInfo(lock)));
        thread.listsSynchronizers = json.has("lockedSynchronizers");
        json.path("lockedSynchronizers").forEach(lock -> thread.hold(lockInfo(lock)));
        if (json.has("waitedCount")) {
            thread.waitCount = json.path("waitedCount").asLong()
                    + json.path("blockedCount").asLong();
        }
        return thread;
    }

    private static ThreadState state(JsonNode word) {
        return CommonLines.state(word.asText("").strip().toUpperCase(Locale.ROOT));
    }

    private static Lock lockInfo(JsonNode json) {
        return new Lock(
                json.path("className").asText(),
                Integer.toUnsignedLong(json.path("identityHashCode").asInt()));
    }

    /** The JSON may all be on one line. So the plain values make the heading, and each entry of a list makes a line. */
    private static void keepText(JsonNode json, ListedThread thread) {
        ObjectNode heading = JsonNodeFactory.instance.objectNode();
        for (Map.Entry<String, JsonNode> property : json.properties()) {
            JsonNode value = property.getValue();
            if (value.isArray() && !value.isEmpty()) {
                thread.lines.add("\"" + property.getKey() + "\":");
                value.forEach(entry -> thread.lines.add("    " + entry));
            } else {
                heading.set(property.getKey(), value);
            }
        }
        thread.heading = heading.toString();
    }
}
