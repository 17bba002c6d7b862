package contrail.importers.live;

import java.io.IOException;
import java.rmi.ConnectIOException;
import java.rmi.NotBoundException;
import java.rmi.registry.LocateRegistry;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import javax.management.remote.JMXConnector;
import javax.management.remote.rmi.RMIConnector;
import javax.management.remote.rmi.RMIServer;
import javax.rmi.ssl.SslRMIClientSocketFactory;

/** Finds a JMX server in its RMI registry, and logs in. */
final class JmxLogin {
    private static final String SERVER_NAME = "jmxrmi";

    /** A stub tells how it connects only in its text. */
    private static final Pattern TLS_ENDPOINT =
            Pattern.compile("endpoint:\\[[^,]+,javax\\.rmi\\.ssl\\.SslRMIClientSocketFactory@\\p{XDigit}+]");

    private JmxLogin() {}

    static JMXConnector connect(Target.Remote target) throws IOException, NotBoundException {
        RMIServer server = lookUp(target);
        boolean encrypts = TLS_ENDPOINT.matcher(server.toString()).find();
        if (target.tls() && !encrypts) {
            throw new IOException(target.name() + " does not use TLS, so nothing was sent to it.");
        }
        if (!target.tls() && encrypts) {
            throw new IOException(target.name() + " needs TLS.");
        }
        Map<String, Object> environment = new HashMap<>();
        environment.put("jmx.remote.x.client.connection.check.period", 0L);
        if (!target.user().isEmpty()) {
            environment.put(JMXConnector.CREDENTIALS, new String[] {target.user(), target.password()});
        }
        JMXConnector connector = new RMIConnector(server, environment);
        connector.connect();
        return connector;
    }

    /** The registry of a server with TLS has it only if {@code jmxremote.registry.ssl} is set. It gets no password. */
    private static RMIServer lookUp(Target.Remote target) throws IOException, NotBoundException {
        if (target.tls()) {
            try {
                return (RMIServer)
                        LocateRegistry.getRegistry(target.host(), target.port(), new SslRMIClientSocketFactory())
                                .lookup(SERVER_NAME);
            } catch (ConnectIOException e) {
                if (e.getCause() != null
                        && e.getCause().getCause() instanceof java.security.cert.CertificateException) {
                    throw e;
                }
            }
        }
        return (RMIServer)
                LocateRegistry.getRegistry(target.host(), target.port()).lookup(SERVER_NAME);
    }
}
