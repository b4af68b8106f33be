package kith.bench;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A contender with its column of the report, and the steps that it goes through alone. */
record Entrant(Contender contender, Stopwatch watch, Dataset data) {
  private static final double MEBIBYTE = 1 << 20;
  private static final int DEEP_READERS = 500;

  /** Makes an entrant that has no data yet, and whose files and processes a scratch owns. */
  interface Maker {
    Entrant in(Scratch scratch) throws Exception;
  }

  void startWithUsers() throws Exception {
    contender.start();
    contender.importUsers(data.file("users"));
    contender.settle();
    Scratch.awaitIdle();
  }

  void importFollows() throws Exception {
    long added = contender.importFollows(data.file("follows"));
    if (added != data.follows()) {
      throw new IOException(
          watch.contender() + " added " + added + " of " + data.follows() + " follows");
    }
  }

  /** Ends with a restart, so that the next requests find it cold. */
  void loadGraph() throws Exception {
    startWithUsers();
    watch.time(
        "Import of the follows, until settled",
        () -> {
          importFollows();
          contender.settle();
        });
    contender.importLikes(data.file("likes"));
    contender.settle();
    noteMemory("with the graph")
        .ifPresent(
            memory ->
                watch.note(
                    Measure.MEMORY,
                    "That heap, in bytes a follow",
                    (double) memory.heap() / data.follows()));
    contender.stop();
    watch.time("Restart, until ready", contender::start);
  }

  void loadPosts() throws Exception {
    Scratch.awaitIdle();
    watch.time(
        "Import of the posts and their likes, until settled",
        () -> {
          contender.importPosts(data.file("posts"), data.file("post-likes"));
          contender.settle();
        });
  }

  Runner reading(Work work) {
    return watch.runner(() -> contender.api().client(work.call()));
  }

  /** The time until it has settled counts. */
  Runner writing(Work work, AtomicInteger turns) {
    KithApi api = contender.api();
    return new Runner(
        watch, new Load(() -> api.client(work.call()), turns, watch.scratch()::cpu, api::settle));
  }

  void compare(Work work, Agreement agreement) throws IOException, InterruptedException {
    for (int turn = 0; work.agreed() != null && turn < Agreement.TURNS; turn++) {
      String path = work.call().apply(turn).path();
      agreement.require(watch.contender(), path, work.agreed().apply(contender.api().get(path)));
    }
  }

  List<@Nullable String> deepCursors() throws IOException, InterruptedException {
    List<@Nullable String> cursors = new ArrayList<>();
    for (int turn = 0; turn < DEEP_READERS; turn++) {
      String hundred = "/v1/users/" + data.user(turn) + "/feed?limit=100";
      String next = contender.api().get(hundred).path("next").textValue();
      cursors.add(
          next == null
              ? null
              : contender.api().get(hundred + "&cursor=" + next).path("next").textValue());
    }
    return cursors;
  }

  Optional<Contender.Memory> noteMemory(String when) throws Exception {
    Optional<Contender.Memory> memory = contender.memory();
    if (memory.isPresent()) {
      watch.note(
          Measure.MEMORY,
          "Peak resident " + when + ", MiB",
          memory.get().peakResident() / MEBIBYTE);
      watch.note(Measure.MEMORY, "Heap " + when + ", MiB", memory.get().heap() / MEBIBYTE);
    }
    return memory;
  }
}
