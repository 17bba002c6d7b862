package incidents.netty;

import incidents.harness.Fault;
import java.io.IOException;
import java.util.concurrent.Callable;

/** The endpoint that a case of fresh.tsv adds to this server. */
final class Features {
    private Features() {}

    /** Starts only what the case needs. */
    static Callable<Integer> start() throws IOException {
        return switch (Fault.caseName()) {
            case "netty-telemetry" -> new Telemetry()::addMeasurement;
            case "netty-parcel" -> new Parcels()::reportScan;
            case "netty-bundle" -> new Bundles()::quoteBundle;
            case "netty-loyalty" -> new Loyalty()::creditPoints;
            case "netty-banner" -> new Banners()::scaleBanner;
            case "netty-customs" -> new Customs()::fileDeclaration;
            case "netty-district-healthy" -> new Districts()::planRoute;
            case "netty-dossier" -> new Dossiers()::downloadDossier;
            case "netty-pickup" -> new Pickups()::bookPickup;
            case "netty-wallet" -> new Wallets()::payPostage;
            case "netty-franking" -> new Franking()::frankLetter;
            case "netty-freight" -> new Freight()::compareHauliers;
            case "netty-locker" -> new Lockers()::reserveCompartment;
            case "netty-waybill" -> new Waybills()::checkWaybill;
            case "netty-weight" -> new Weights()::weighParcel;
            case "netty-zone" -> new Zones()::priceZones;
            case "netty-pallet" -> new Pallets()::photographPallet;
            case "netty-courier-healthy" -> new Couriers()::countPositions;
            case "netty-dock" -> new Docks()::countArrivals;
            case "netty-insurance" -> new Insurances()::insureParcel;
            case "netty-seal" -> new Seals()::sealShipment;
            case "netty-forwarding" -> new Forwardings()::resolveAddress;
            default -> () -> 0;
        };
    }
}
