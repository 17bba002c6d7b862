package contrail.importers.live;

import contrail.importers.files.Failures;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSession;
import javax.net.ssl.SSLSessionContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import org.jspecify.annotations.Nullable;

/**
 * Adds certificates to those that the runtime trusts, for as long as a connection needs them. An RMI server chooses the
 * client's socket factory, and the usual one knows only the default context, so that is the one to extend.
 */
final class TrustedCertificates implements X509TrustManager {
    private static final List<X509TrustManager> ADDED = new CopyOnWriteArrayList<>();
    private static @Nullable SSLContext context;

    private final X509TrustManager runtime;

    private TrustedCertificates(X509TrustManager runtime) {
        this.runtime = runtime;
    }

    /** Returns what withdraws the trust again. */
    static synchronized Runnable add(@Nullable Path file) throws IOException {
        try {
            if (context == null) {
                context = installContext();
            }
            if (file == null) {
                return () -> {};
            }
            X509TrustManager manager = managerOf(read(file));
            SSLSessionContext sessions = context.getClientSessionContext();
            ADDED.add(manager);
            return () -> {
                ADDED.remove(manager);
                Collections.list(sessions.getIds()).stream()
                        .map(sessions::getSession)
                        .filter(Objects::nonNull)
                        .forEach(SSLSession::invalidate);
            };
        } catch (GeneralSecurityException e) {
            throw new IOException("TLS cannot be set up: " + Failures.describe(e) + ".", e);
        }
    }

    private static SSLContext installContext() throws GeneralSecurityException {
        SSLContext extended = SSLContext.getInstance("TLS");
        extended.init(null, new TrustManager[] {new TrustedCertificates(managerOf(null))}, null);
        SSLContext.setDefault(extended);
        return extended;
    }

    private static KeyStore read(Path file) throws IOException, GeneralSecurityException {
        KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
        store.load(null, null);
        try (InputStream in = Files.newInputStream(file)) {
            for (Certificate certificate :
                    CertificateFactory.getInstance("X.509").generateCertificates(in)) {
                store.setCertificateEntry("certificate-" + store.size(), certificate);
            }
        } catch (CertificateException e) {
            throw new IOException(file + " is not a certificate in PEM or DER form.", e);
        } catch (IOException e) {
            throw new IOException("Cannot read " + file + ": " + Failures.describe(e) + ".", e);
        }
        if (store.size() == 0) {
            throw new IOException(file + " holds no certificate.");
        }
        return store;
    }

    private static X509TrustManager managerOf(@Nullable KeyStore store) throws GeneralSecurityException {
        TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        factory.init(store);
        return (X509TrustManager) factory.getTrustManagers()[0];
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType) throws CertificateException {
        for (X509TrustManager manager : ADDED) {
            try {
                manager.checkServerTrusted(chain, authType);
                return;
            } catch (CertificateException e) {
                // Another one may trust it.
            }
        }
        runtime.checkServerTrusted(chain, authType);
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String authType) throws CertificateException {
        runtime.checkClientTrusted(chain, authType);
    }

    @Override
    public X509Certificate[] getAcceptedIssuers() {
        return runtime.getAcceptedIssuers();
    }
}
