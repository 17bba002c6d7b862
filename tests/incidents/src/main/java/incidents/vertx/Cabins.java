package incidents.vertx;

import incidents.harness.Fault;
import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;

/** Counts free seats, whose states are in a key-value store. */
final class Cabins {
    private static final int ANSWER_MILLIS = 1;

    int countFreeSeats() throws IOException {
        int seats = Fault.isOn("vertx-cabin") ? 1_800 : 6;
        int free = 0;
        try (Socket store = new Socket("127.0.0.1", Integer.getInteger("collector.port"))) {
            DataOutputStream requests = new DataOutputStream(new BufferedOutputStream(store.getOutputStream()));
            for (int seat = 0; seat < seats; seat++) {
                free += stateOfSeat(requests, store.getInputStream(), seat);
            }
        }
        return free;
    }

    private static int stateOfSeat(DataOutputStream requests, InputStream answers, int seat) throws IOException {
        requests.writeInt(ANSWER_MILLIS);
        requests.writeInt(Integer.BYTES);
        requests.writeInt(seat);
        requests.flush();
        return answers.read();
    }
}
