package contrail.importers.live;

import contrail.importers.files.Failures;
import contrail.model.data.text.Secrets;
import java.io.EOFException;
import java.io.IOException;
import java.net.ConnectException;
import java.net.UnknownHostException;
import java.rmi.ConnectIOException;
import java.rmi.NotBoundException;
import java.security.cert.CertificateException;
import javax.management.InstanceNotFoundException;
import org.jspecify.annotations.Nullable;

/** Puts the failures of attaching, RMI and TLS into words. */
final class ConnectionFailures {
    private ConnectionFailures() {}

    static IOException explain(String name, Throwable failure) {
        if (failure.getClass() == IOException.class
                && String.valueOf(failure.getMessage()).contains(name)) {
            return (IOException) failure;
        }
        String reason = "";
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            String known = known(cause);
            if (known != null) {
                return new IOException(name + " " + known, failure);
            }
            reason = Failures.describe(cause);
        }
        return new IOException("The connection to " + name + " failed: " + Secrets.mask(reason) + ".", failure);
    }

    private static @Nullable String known(Throwable cause) {
        return switch (cause) {
            case SecurityException _
            when String.valueOf(cause.getMessage()).contains("Access denied") ->
                "does not let this user record. It needs the right readwrite.";
            case SecurityException _ -> "did not accept the user and password.";
            case UnknownHostException _ -> "cannot be reached: the host " + cause.getMessage() + " is unknown.";
            case ConnectException _ ->
                "cannot be reached: nothing listens there, or at the address that its java.rmi.server.hostname gives.";
            case CertificateException _
            when String.valueOf(cause.getMessage()).matches("No (subject alternative|name matching).*") ->
                "has a certificate for another host: " + Failures.describe(cause);
            case CertificateException _ -> "has a certificate that is not trusted. Name the certificate to trust.";
            case EOFException _ -> "closed the connection. It has ended, is not a JMX server, or needs TLS.";
            case NotBoundException _ -> "is an RMI registry without a JMX server.";
            case InstanceNotFoundException _ -> "has no flight recorder or diagnostic commands over JMX.";
            case ConnectIOException _ when cause.getCause() == null -> "is not a JMX server, or it needs TLS.";
            default -> null;
        };
    }
}
