package contrail.importers.dump.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import contrail.importers.dump.listed.DumpHeader;
import contrail.importers.dump.listed.DumpTimes;
import contrail.importers.dump.listed.Interner;
import contrail.importers.dump.listed.ListedDump;
import contrail.importers.dump.listed.ListedThread;
import contrail.model.Cancellation;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/** Reads one dump in JSON. Only one thread at a time is held as a tree, because there may be a million. */
final class JsonDump {
    private final ListedDump dump;
    private final JsonThreads threads;
    private final Map<Long, ListedThread> byId = new HashMap<>();
    private final Map<ListedThread, Long> carrierIds = new HashMap<>();

    JsonDump(DumpHeader header, Interner interner) {
        dump = new ListedDump(header);
        threads = new JsonThreads(interner);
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
            ListedThread thread = threads.read(json);
            if (thread != null && (thread.javaId == 0 || byId.putIfAbsent(thread.javaId, thread) == null)) {
                dump.threads.add(thread);
                dump.header.stacksOnly = !json.has("state") && !json.has("threadState");
                if (json.has("carrier")) {
                    carrierIds.put(thread, json.path("carrier").asLong());
                }
            }
        }
    }
}
