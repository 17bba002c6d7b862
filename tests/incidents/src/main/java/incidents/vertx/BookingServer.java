package incidents.vertx;

import incidents.harness.Fault;
import io.vertx.core.DeploymentOptions;
import io.vertx.core.Future;
import io.vertx.core.ThreadingModel;
import io.vertx.core.VerticleBase;
import io.vertx.core.Vertx;
import io.vertx.core.WorkerExecutor;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerRequest;
import java.io.IOException;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;

/** Vert.x with an event loop, workers, the event bus and H2's own connection pool. */
public final class BookingServer {
    private final Vertx vertx = Vertx.vertx();
    private final Bookings bookings = new Bookings();
    private final Refunds refunds = new Refunds();
    private final GateNews gateNews = new GateNews();
    private final Stopovers stopovers = new Stopovers();
    private final Callable<Integer> feature = Features.start();
    private final WorkerExecutor passSigner = vertx.createSharedWorkerExecutor("pass-signer", 1);

    private BookingServer() throws IOException {}

    public static void main(String[] arguments) throws IOException {
        int port = new BookingServer().start();
        System.out.println("READY " + port);
    }

    private int start() {
        DeploymentOptions onWorker = new DeploymentOptions().setThreadingModel(ThreadingModel.WORKER);
        onWorker.setWorkerPoolName("seat-allocator");
        vertx.deployVerticle(new SeatAllocator(), onWorker).await();
        if (Fault.isCase("vertx-gates-healthy")) {
            gateNews.start();
        }
        HttpServer server = vertx.createHttpServer().requestHandler(this::route);
        return server.listen(0, "127.0.0.1").await().actualPort();
    }

    private void route(HttpServerRequest request) {
        if (request.path().equals("/fault")) {
            Fault.schedule(request.query());
        }
        Future<Integer> answer = switch (request.path()) {
            case "/flight" -> onWorker(bookings::findFlight);
            case "/history" -> onWorker(bookings::travelHistory);
            case "/seat" -> onWorker(this::awaitSeat);
            case "/miles" -> miles();
            case "/refund" -> onWorker(refunds::refundTicket);
            case "/voucher" -> onWorker(refunds::voucherValue);
            case "/gates" -> Future.fromCompletionStage(gateNews.nextGateChange(), vertx.getOrCreateContext());
            case "/fares" -> onWorker(Fares::listFares);
            case "/boarding" -> passSigner.executeBlocking(BoardingPasses::signPasses, false);
            case "/payment" -> onWorker(Payments::authorizePayment);
            case "/stopover" -> Future.fromCompletionStage(stopovers.planStopover(), vertx.getOrCreateContext());
            case "/document",
                    "/manifest",
                    "/baggage",
                    "/upgrade",
                    "/runway",
                    "/roster",
                    "/charter",
                    "/itinerary",
                    "/cabin",
                    "/visa",
                    "/rebooking",
                    "/survey",
                    "/codeshare",
                    "/delay",
                    "/slot",
                    "/meal",
                    "/lounge",
                    "/waitlist",
                    "/passport",
                    "/telex",
                    "/logbook",
                    "/forecast" -> onWorker(feature);
            default -> Future.succeededFuture(0);
        };
        answer.onSuccess(value -> request.response().end(value.toString()));
        answer.onFailure(error -> request.response().setStatusCode(500).end(error.toString()));
    }

    private Future<Integer> onWorker(Callable<Integer> work) {
        return vertx.executeBlocking(work, false);
    }

    private Future<Integer> miles() {
        if (!Fault.isOn("vertx-event-loop")) {
            return onWorker(bookings::countMiles);
        }
        try {
            return Future.succeededFuture(bookings.countMiles());
        } catch (SQLException e) {
            return Future.failedFuture(e);
        }
    }

    private int awaitSeat() {
        CompletableFuture<Integer> seat = new CompletableFuture<>();
        vertx.eventBus()
                .<Integer>request("seats", "any")
                .onComplete(reply -> seat.complete(reply.body()), seat::completeExceptionally);
        return seat.join();
    }

    /** Answers requests for seats, one at a time. */
    private final class SeatAllocator extends VerticleBase {
        @Override
        public Future<?> start() {
            return vertx.eventBus()
                    .consumer("seats", message -> {
                        try {
                            message.reply(bookings.allocateSeat());
                        } catch (SQLException e) {
                            message.fail(500, e.toString());
                        }
                    })
                    .completion();
        }
    }
}
