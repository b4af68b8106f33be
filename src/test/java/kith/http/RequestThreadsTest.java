package kith.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.IOUtils;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.thread.strategy.AdaptiveExecutionStrategy;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** On a server with one selector, so that all its connections depend on one thread's return. */
class RequestThreadsTest {
  private static final Duration NEVER = Duration.ofDays(1);
  private static final int WAITERS = 5;

  private final HttpClient client =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final Semaphore waiting = new Semaphore(0);
  private final CountDownLatch released = new CountDownLatch(1);
  private Server server;

  private void start(boolean embedded, Duration patience) throws Exception {
    var threads = new RequestThreads(32, patience);
    server = new Server(threads);
    var connector = new ServerConnector(server, 1, 1);
    connector.setHost("127.0.0.1");
    server.addConnector(connector);
    if (embedded) {
      threads.answerOnSelectorsOf(connector);
    }
    server.setHandler(
        new Handler.Abstract() {
          @Override
          public boolean handle(Request request, Response response, Callback callback)
              throws InterruptedException {
            String path = request.getHttpURI().getPath();
            if (path.equals("/warns")) {
              threads.willWait();
            }
            if (!path.equals("/quick")) {
              waiting.release();
              released.await();
            }
            boolean selected =
                StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
                    .walk(
                        frames ->
                            frames.anyMatch(
                                at -> at.getDeclaringClass() == AdaptiveExecutionStrategy.class));
            Content.Sink.write(response, true, selected ? "selector" : "other", callback);
            return true;
          }
        });
    server.start();
  }

  @AfterEach
  void stop() throws Exception {
    released.countDown();
    server.stop();
  }

  private CompletableFuture<String> ask(String path) {
    return client
        .sendAsync(
            HttpRequest.newBuilder(server.getURI().resolve(path)).build(),
            HttpResponse.BodyHandlers.ofString())
        .thenApply(HttpResponse::body)
        .orTimeout(1, TimeUnit.MINUTES);
  }

  /** Returns who answered a quick request, while some others waited. */
  private String askBeside(String path) throws InterruptedException {
    List<CompletableFuture<String>> slow = new ArrayList<>();
    while (slow.size() < WAITERS) {
      slow.add(ask(path));
    }
    assertThat(waiting.tryAcquire(WAITERS, 1, TimeUnit.MINUTES)).isTrue();
    String answerer = ask("/quick").join();
    assertThat(slow).noneMatch(CompletableFuture::isDone);
    released.countDown();
    slow.forEach(CompletableFuture::join);
    return answerer;
  }

  @Test
  void requestsThatWaitWithoutSayingSoHoldUpNoOther() throws Exception {
    start(true, Duration.ofMillis(4));

    assertThat(askBeside("/blocks")).isEqualTo("selector");
  }

  @Test
  void oneThatSaysItWillWaitIsRelievedAtOnce() throws Exception {
    start(true, NEVER);

    assertThat(askBeside("/warns")).isEqualTo("selector");
  }

  private static void sendQuick(Socket socket) throws IOException {
    socket.getOutputStream().write("GET /quick HTTP/1.1\r\nHost: kith\r\n\r\n".getBytes(UTF_8));
  }

  private static String answererAt(Socket socket) throws IOException {
    var reply = new StringBuilder();
    while (!reply.toString().matches("(?s).*\r\n\r\n(selector|other)")) {
      reply.append(new String(socket.getInputStream().readNBytes(1), UTF_8));
    }
    return reply.substring(reply.lastIndexOf("\n") + 1);
  }

  @Test
  void aLongQueueIsPassedOnSoThatItCanBeRefused() throws Exception {
    start(true, NEVER);
    List<Socket> crowd = new ArrayList<>();
    try {
      while (crowd.size() < 2 * RequestThreads.LONGEST_QUEUE) {
        var socket = new Socket(InetAddress.getLoopbackAddress(), server.getURI().getPort());
        crowd.add(socket);
        socket.setSoTimeout(60_000);
        sendQuick(socket);
        assertThat(answererAt(socket)).isEqualTo("selector");
      }
      var slow = ask("/blocks");
      assertThat(waiting.tryAcquire(1, TimeUnit.MINUTES)).isTrue();

      for (Socket socket : crowd) {
        sendQuick(socket);
      }
      released.countDown();

      assertThat(slow.join()).isEqualTo("selector");
      for (Socket socket : crowd) {
        assertThat(answererAt(socket)).isEqualTo("other");
      }
    } finally {
      IOUtils.close(crowd.toArray(Socket[]::new));
    }
  }

  @Test
  void withARemoteBackEndEveryRequestIsPassedOn() throws Exception {
    start(false, NEVER);

    assertThat(askBeside("/blocks")).isEqualTo("other");
  }
}
