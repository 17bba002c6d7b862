package incidents.vertx;

import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Simulates no-shows for one flight after another, on all processors. */
final class Forecasts {
    private volatile int flightsDone;

    Forecasts() {
        Thread.ofPlatform().name("forecast").start(this::forecastFlights);
    }

    int progress() {
        return flightsDone;
    }

    private void forecastFlights() {
        while (true) {
            double noShows = IntStream.range(0, 50_000)
                    .parallel()
                    .mapToLong(Forecasts::simulateDeparture)
                    .average()
                    .orElseThrow();
            System.out.println("Expected no-shows: " + noShows);
            flightsDone++;
        }
    }

    private static long simulateDeparture(int seed) {
        return new SplittableRandom(seed)
                .doubles(300)
                .filter(chance -> chance < 0.06)
                .count();
    }
}
