FROM --platform=$BUILDPLATFORM maven:3.9-eclipse-temurin-17 AS build
WORKDIR /source
COPY . .
RUN mvn --batch-mode --no-transfer-progress -Dquick -Dmaven.test.skip package

# Not Alpine: the TLS library needs glibc.
FROM eclipse-temurin:21-jre
COPY --from=build /source/vitrina /opt/vitrina/vitrina
COPY --from=build /source/target/vitrina.jar /opt/vitrina/lib/vitrina.jar
# The first run makes the archive of classes that speeds up every start.
RUN ln -s /opt/vitrina/vitrina /usr/local/bin/vitrina \
 && vitrina --version \
 && chmod a+r /opt/vitrina/lib/* \
 && useradd --uid 10001 --no-create-home vitrina \
 && install -d -o vitrina -m 0700 /data
USER 10001
WORKDIR /data
VOLUME /data
ENV VITRINA_DATA=/data VITRINA_LISTEN=0.0.0.0:8080
EXPOSE 8080
HEALTHCHECK --start-period=60s CMD ["bash", "-c", "exec 3<>/dev/tcp/127.0.0.1/8080 && printf 'GET /healthz HTTP/1.0\\r\\n\\r\\n' >&3 && head -1 <&3 | grep -q ' 200 '"]
ENTRYPOINT ["vitrina"]
CMD ["serve"]
