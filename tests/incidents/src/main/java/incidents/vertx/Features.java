package incidents.vertx;

import incidents.harness.Fault;
import java.io.IOException;
import java.util.concurrent.Callable;

/** The endpoint that a case of fresh.tsv adds to this server. */
final class Features {
    private Features() {}

    /** Starts only what the case needs. */
    static Callable<Integer> start() throws IOException {
        return switch (Fault.caseName()) {
            case "vertx-document" -> new Documents()::resolveLink;
            case "vertx-manifest" -> new Manifests()::checkManifest;
            case "vertx-baggage" -> new Baggage()::checkInBag;
            case "vertx-upgrade" -> new Upgrades()::sellUpgrade;
            case "vertx-lounge" -> new Lounges()::admitGuest;
            case "vertx-forecast-healthy" -> new Forecasts()::progress;
            case "vertx-runway" -> new Runways()::fetchConditions;
            case "vertx-roster" -> new Rosters()::sumDutyHours;
            case "vertx-charter" -> new Charters()::compareOperators;
            case "vertx-itinerary-healthy" -> new Itineraries()::searchItineraries;
            case "vertx-cabin" -> new Cabins()::countFreeSeats;
            case "vertx-visa" -> new Visas()::checkEntry;
            case "vertx-rebooking" -> new Rebookings()::showConnection;
            case "vertx-survey-healthy" -> new Surveys()::countSent;
            case "vertx-meal" -> new Meals()::orderMeals;
            case "vertx-slot" -> new Slots()::confirmSlot;
            case "vertx-delay" -> new Delays()::announceDelay;
            case "vertx-codeshare" -> new Codeshares()::showCodeshare;
            case "vertx-waitlist" -> new Waitlists()::joinWaitlist;
            case "vertx-passport" -> new Passports()::scanPassports;
            case "vertx-telex" -> new Telexes()::sendTelex;
            case "vertx-logbook-healthy" -> new Logbooks()::countUploaded;
            default -> () -> 0;
        };
    }
}
