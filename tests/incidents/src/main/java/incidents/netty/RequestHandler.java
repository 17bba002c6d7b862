package incidents.netty;

import incidents.harness.Fault;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.Executor;

/** Takes requests on the event loop, and hands them to the business executor. */
final class RequestHandler extends SimpleChannelInboundHandler<FullHttpRequest> {
    private final Gateway gateway;
    private final Backends backends;
    private final Executor business;

    RequestHandler(Gateway gateway, Backends backends, Executor business) {
        this.gateway = gateway;
        this.backends = backends;
        this.business = business;
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, FullHttpRequest request) {
        QueryStringDecoder address = new QueryStringDecoder(request.uri());
        String path = address.path();
        if (path.equals("/fault")) {
            Fault.schedule(address.rawQuery());
            reply(context, HttpResponseStatus.OK, "scheduled");
            return;
        }
        if (path.equals("/session") && Fault.isOn("netty-event-loop")) {
            backends.verifyToken();
        }
        business.execute(() -> serve(context, path));
    }

    private void serve(ChannelHandlerContext context, String path) {
        try {
            reply(context, HttpResponseStatus.OK, gateway.answer(path));
        } catch (Exception e) {
            reply(context, HttpResponseStatus.INTERNAL_SERVER_ERROR, e.toString());
        }
    }

    private static void reply(ChannelHandlerContext context, HttpResponseStatus status, String text) {
        ByteBuf body = Unpooled.copiedBuffer(text, StandardCharsets.UTF_8);
        FullHttpResponse response = new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, status, body);
        HttpUtil.setContentLength(response, body.readableBytes());
        context.writeAndFlush(response);
    }
}
