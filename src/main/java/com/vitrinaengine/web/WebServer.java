package com.vitrinaengine.web;

import com.vitrinaengine.api.ApiRouter;
import com.vitrinaengine.api.Problem;
import com.vitrinaengine.core.Forbidden;
import com.vitrinaengine.text.Words;
import io.javalin.Javalin;
import io.javalin.config.RoutesConfig;
import io.javalin.config.SizeUnit;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpResponseException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.ServerSocketChannel;
import java.util.List;
import java.util.function.Consumer;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** The HTTP server: the pages, the API, and what every response has in common. */
public final class WebServer implements AutoCloseable {
    private static final String CONTENT_POLICY =
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

    private final Javalin javalin;

    /**
     * @param socket already bound, so that a busy port is found before anything is changed
     * @param handlers see each request before the routes do, and read its body themselves
     */
    public WebServer(ServerSocketChannel socket, List<Handler.Wrapper> handlers, Consumer<RoutesConfig> routes) {
        javalin = Javalin.start(config -> {
            config.startup.showJavalinBanner = false;
            config.startup.showOldJavalinVersionWarning = false;
            config.startup.startupWatcherEnabled = false;
            config.http.compressionStrategy = io.javalin.compression.CompressionStrategy.NONE;
            config.http.prefer405over404 = true;
            QueuedThreadPool threads = new QueuedThreadPool(64, 4);
            threads.setName("web");
            config.jetty.threadPool = threads;
            config.jetty.multipartConfig.maxInMemoryFileSize(64, SizeUnit.KB);
            config.jetty.modifyServer(server -> {
                server.insertHandler(new HeadAsGet());
                server.insertHandler(new RequestBuffering());
                handlers.forEach(server::insertHandler);
            });
            config.jetty.addConnector((server, http) -> {
                ServerConnector connector = new ServerConnector(server, 1, 1, new HttpConnectionFactory(http));
                try {
                    connector.open(socket);
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
                return connector;
            });
            config.routes.before(WebServer::protect);
            config.routes.exception(Exception.class, WebServer::fail);
            config.routes.exception(HttpResponseException.class, WebServer::fail);
            routes.accept(config.routes);
            Assets.register(config.routes);
        });
    }

    /** Every registered route, like "GET /monitors". */
    public List<String> routes() {
        return javalin.unsafe.internalRouter.allHttpHandlers().stream()
                .map(handler -> handler.endpoint)
                .filter(endpoint -> endpoint.method.isHttpMethod())
                .map(endpoint -> endpoint.method.name() + " " + endpoint.path)
                .toList();
    }

    @Override
    public void close() {
        javalin.stop();
    }

    private static void protect(Context context) {
        Words.setLanguage(Pages.language(context));
        context.header("Content-Security-Policy", CONTENT_POLICY)
                .header("X-Content-Type-Options", "nosniff")
                .header("Referrer-Policy", "same-origin")
                .header("Cache-Control", "no-store");
        // Protects the forms that have no session, and so no CSRF token: set-up, log-in and the opt-out form.
        if (context.method().equals(HandlerType.POST) && "cross-site".equals(context.header("Sec-Fetch-Site"))) {
            throw new Forbidden("This form came from another site.");
        }
    }

    private static void fail(Exception error, Context context) {
        Problem problem = Problem.of(error, context);
        if (problem.status() == 413) {
            // The body may be unread, so the connection will be closed, and the client must not use it again.
            context.header("Connection", "close");
        }
        if (ApiRouter.serves(context.path())) {
            problem.send(context);
        } else {
            context.status(problem.status());
            Pages.render(context, "error", problem);
        }
    }

    /**
     * Routes a HEAD as the GET that it stands for, guards included; Javalin would answer it with a bare 200. Jetty still
     * leaves the body out.
     */
    private static final class HeadAsGet extends Handler.Wrapper {
        @Override
        public boolean handle(Request request, Response response, Callback callback) throws Exception {
            return super.handle(
                    !request.getMethod().equals("HEAD")
                            ? request
                            : new Request.Wrapper(request) {
                                @Override
                                public String getMethod() {
                                    return "GET";
                                }
                            },
                    response,
                    callback);
        }
    }
}
