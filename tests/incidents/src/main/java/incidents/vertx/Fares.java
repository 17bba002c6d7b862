package incidents.vertx;

import incidents.harness.Fault;
import java.util.ArrayList;
import java.util.List;

/** Lists the fares of a route, each of them once. */
final class Fares {
    private record Fare(int flight, int cents) {}

    private Fares() {}

    static int listFares() {
        int flights = Fault.isOn("vertx-fares") ? 4000 : 60;
        List<Fare> fares = new ArrayList<>();
        for (int flight = 0; flight < flights; flight++) {
            Fare fare = new Fare(flight, 4900 + flight % 70);
            if (!fares.contains(fare)) {
                fares.add(fare);
            }
        }
        return fares.size();
    }
}
