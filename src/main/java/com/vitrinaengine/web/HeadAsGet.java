package com.vitrinaengine.web;

import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/**
 * Routes a HEAD as the GET that it stands for, guards included; Javalin would answer it with a bare 200. Jetty still
 * leaves the body out.
 */
final class HeadAsGet extends Handler.Wrapper {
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
