package incidents.netty;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;

/** Netty with a business executor, OkHttp, Caffeine and Commons Pool. */
public final class GatewayServer {
    private GatewayServer() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Backends backends = new Backends();
        Gateway gateway = new Gateway(backends);
        gateway.startBackgroundThreads();
        Executor business = Executors.newFixedThreadPool(24, new DefaultThreadFactory("business"));

        ServerBootstrap bootstrap = new ServerBootstrap();
        bootstrap.group(new MultiThreadIoEventLoopGroup(2, NioIoHandler.newFactory()));
        bootstrap.channel(NioServerSocketChannel.class);
        bootstrap.childHandler(new ChannelInitializer<SocketChannel>() {
            @Override
            protected void initChannel(SocketChannel channel) {
                channel.pipeline().addLast(new HttpServerCodec());
                channel.pipeline().addLast(new HttpObjectAggregator(65_536));
                channel.pipeline().addLast(new RequestHandler(gateway, backends, business));
            }
        });
        Channel listener =
                bootstrap.bind(InetAddress.getLoopbackAddress(), 0).sync().channel();
        System.out.println("READY " + ((InetSocketAddress) listener.localAddress()).getPort());
        listener.closeFuture().sync();
    }
}
