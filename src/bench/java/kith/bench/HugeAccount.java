package kith.bench;

import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The command that pages the followers of a huge account, and of a small one. */
@Command(
    name = "followers",
    description = "Times a page of followers at a million of them, and at 100.")
final class HugeAccount implements Callable<Integer> {
  private static final int FEW = 100;

  @Option(names = "--followers", description = "Of the huge account.")
  private int followers = 1_000_000;

  @Override
  public Integer call() throws Exception {
    var report = new Report();
    try (var scratch = Scratch.open()) {
      var watch = new Stopwatch(Report.KITH, scratch, Duration.ofSeconds(4), report);
      var kith = new Kith(scratch);
      kith.start();
      kith.importFollows(
          Dataset.write(
              scratch.folder(),
              "follows",
              "follower,followee",
              Stream.concat(
                  IntStream.range(0, followers).mapToObj(fan -> fan + ",huge"),
                  IntStream.range(0, FEW).mapToObj(fan -> fan + ",small"))));
      kith.settle();
      Map<String, String> pages = new LinkedHashMap<>();
      // A first page is kept in memory, and a later one is not.
      pages.put("The first page of " + FEW + " followers", "/v1/users/small/followers");
      pages.put("The first page of " + followers, "/v1/users/huge/followers");
      pages.put("A page halfway down " + FEW, below(kith, "small", FEW / 2));
      pages.put("A page a tenth of the way down " + followers, below(kith, "huge", followers / 10));
      for (String row : pages.keySet()) {
        Call call = Call.get(pages.get(row), "\"id\":");
        new Race(row, List.of(watch.runner(() -> kith.api().client(turn -> call))), 1).busy();
      }
      watch.time(
          FEW + " unfollows of the small account, until settled", () -> unfollow(kith, "small"));
      watch.time(FEW + " unfollows of the huge one", () -> unfollow(kith, "huge"));
    }
    System.out.print(report.render());
    return 0;
  }

  private static void unfollow(Kith kith, String user) throws Exception {
    try (Caller client =
        kith.api()
            .client(
                fan -> new Call("DELETE", "/v1/users/" + fan + "/following/" + user, "", "{"))) {
      for (int fan = 0; fan < FEW; fan++) {
        client.ask(fan);
      }
    }
    kith.settle();
  }

  private static String below(Kith kith, String user, int passed)
      throws IOException, InterruptedException {
    String path = "/v1/users/" + user + "/followers?cursor=";
    String cursor = "";
    for (int left = passed; left > 0; left -= 50) {
      cursor = kith.api().get(path + cursor + "&limit=50").get("next").asText();
    }
    return path + cursor;
  }
}
