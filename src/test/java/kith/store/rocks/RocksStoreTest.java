package kith.store.rocks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import kith.store.CountedWriter;
import kith.store.Document;
import kith.store.DocumentStore;
import kith.store.DocumentStoreContract;
import kith.store.DocumentStoreContract.Count;
import kith.store.Key;
import kith.store.Subscription;
import kith.testing.ManualClock;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RocksStoreTest extends DocumentStoreContract {
  @TempDir Path folder;
  private final ManualClock clock = new ManualClock();
  private RocksStore rocks;

  @Override
  protected DocumentStore open() {
    rocks = new RocksStore(folder, clock);
    return rocks;
  }

  @Test
  void eachLedgerWriteIsSyncedBeforeItReturns() {
    for (int i = 0; i < 20; i++) {
      long before = rocks.syncs();
      put(note("a", "n" + i, "x"));
      assertThat(rocks.syncs()).isEqualTo(before + 1);
    }
  }

  @Test
  void writesThatWaitTogetherShareOneSync() throws InterruptedException {
    List<Thread> writers =
        IntStream.range(0, 16)
            .mapToObj(i -> new Thread(() -> put(note("p" + i, "x", "x"))))
            .toList();
    // A watcher runs while its write still leads, so the others must queue behind it.
    store.watch(
        Count.KIND,
        first -> {
          writers.forEach(Thread::start);
          await()
              .until(
                  () ->
                      writers.stream()
                          .allMatch(writer -> writer.getState() == Thread.State.WAITING));
        });
    long before = rocks.syncs();

    put(new Count("a", 1));
    for (Thread writer : writers) {
      writer.join();
    }

    assertThat(rocks.syncs()).isEqualTo(before + 2);
    assertThat(store.read(Note.KIND.key("p15", "x"))).isNotNull();
  }

  /** By the newest of the files in which RocksDB notes its options. */
  private long familiesNotCompacted() {
    return assertDoesNotThrow(
        () -> {
          try (var files = Files.list(folder)) {
            Path options =
                files
                    .filter(file -> file.getFileName().toString().startsWith("OPTIONS-"))
                    .max(Comparator.naturalOrder())
                    .orElseThrow();
            return Files.readAllLines(options).stream()
                .filter(line -> line.contains("disable_auto_compactions=true"))
                .count();
          }
        });
  }

  @Test
  void compactionWaitsForALargeBulkWriteAloneAndGoesOnAfterOneThatFails() {
    List<Long> held = new ArrayList<>();
    store.inBulk(1_000, () -> held.add(familiesNotCompacted()));
    assertThatThrownBy(
            () ->
                store.inBulk(
                    5_000_000,
                    () -> {
                      held.add(familiesNotCompacted());
                      throw new IllegalStateException("midway");
                    }))
        .hasMessage("midway");
    held.add(familiesNotCompacted());

    assertThat(held).containsExactly(0L, 2L, 0L);
  }

  private record Put(Key<Note> key) implements CountedWriter.Edit<Count, Note> {
    @Override
    public Note apply(Note current, Count counter) {
      return current == null ? note(key.partition(), key.name(), "x") : null;
    }
  }

  private static Count recount(Count count, Note before, Note after) {
    return new Count(after.box(), count == null ? 1 : count.count() + 1);
  }

  private CountedWriter<Count, Note> counting() {
    return new CountedWriter<>(store, Count.KIND, RocksStoreTest::recount);
  }

  private static List<Put> puts(int count) {
    return IntStream.range(0, count).mapToObj(i -> new Put(Note.KIND.key("a", "n" + i))).toList();
  }

  @Test
  void aPartitionTakesThousandsOfCountedRecordsWithOneSync() {
    long before = rocks.syncs();

    // The last few repeat the first, two batches later.
    CountedWriter.ofSmall(store, Count.KIND, RocksStoreTest::recount)
        .apply(Stream.concat(puts(12_000).stream(), puts(10).stream()).toList());

    assertThat(rocks.syncs()).isEqualTo(before + 3);
    assertThat(store.all(Note.KIND, "a")).hasSize(12_000);
    assertThat(store.find(Count.KIND.key("a")).count()).isEqualTo(12_000);
  }

  @Test
  void aLargeBatchThatLosesItsCounterGoesOnInSmallOnes() {
    var applied = new AtomicInteger();
    // Stands for a user who writes more often than a large batch takes.
    CountedWriter<Count, Note> interrupted =
        CountedWriter.ofSmall(
            store,
            Count.KIND,
            (count, before, after) -> {
              if (applied.incrementAndGet() % 500 == 0) {
                counting().apply(List.of(new Put(Note.KIND.key("a", "rival" + applied))));
              }
              return recount(count, before, after);
            });

    interrupted.apply(puts(1_000));

    assertThat(store.all(Note.KIND, "a")).hasSize(1_000 + applied.get() / 500);
    assertThat(store.find(Count.KIND.key("a")).count()).isEqualTo(1_000 + applied.get() / 500);
  }

  @Test
  void aCountedWriteThatThreadsShareCountsEveryRecordOnce() {
    counting()
        .apply(
            IntStream.range(0, 60_000)
                .mapToObj(i -> new Put(Note.KIND.key("p" + i % 200, "n" + i / 200 % 250)))
                .toList());

    assertThat(
            store.existing(IntStream.range(0, 200).mapToObj(i -> Count.KIND.key("p" + i)).toList()))
        .hasSize(200)
        .allMatch(count -> count.count() == 250);
  }

  @Test
  void aTombstoneGoesOnlyWhenOldAndSeenByEveryConsumer() {
    try (Subscription feed = consume("test", new ArrayList<>())) {
      assertThat(feed.awaitCaughtUp(PATIENCE)).isTrue();
    }
    Note tombstone = new Note("a", "dead", null, null, true);
    put(tombstone, new Note("b", "revived", null, null, true));
    put(note("b", "revived", "alive"));
    clock.advance(DocumentStore.TOMBSTONE_LIFE.plusDays(1));
    Note young = new Note("a", "young", null, null, true);
    put(young);
    rocks.sweep();

    List<Document> seen = new CopyOnWriteArrayList<>();
    try (Subscription feed = consume("test", seen)) {
      assertThat(feed.awaitCaughtUp(PATIENCE)).isTrue();
    }
    assertThat(seen).contains(tombstone);
    rocks.sweep();

    assertThat(store.all(Note.KIND, "a")).containsExactly(young);
    assertThat(store.all(Note.KIND, "b")).hasSize(1);
  }

  @Test
  void largeDocumentsComeInShortPagesAndNoneIsLost() {
    String megabyte = "x".repeat(1 << 20);
    IntStream.range(10, 30).forEach(i -> put(note("a", "n" + i, megabyte)));
    List<Integer> scanned = new ArrayList<>();
    List<Integer> walked = new ArrayList<>();

    store.scan(Note.KIND, page -> scanned.add(page.size()));
    store.walk(Note.KIND, "a", page -> walked.add(page.size()));

    assertThat(scanned).isEqualTo(walked).containsExactly(8, 8, 4);
  }

  @Test
  void aClosedStoreRefusesInsteadOfCrashing() {
    store.close();
    assertThatThrownBy(() -> store.read(Count.KIND.key("a"))).hasMessage("the store is closed");
  }
}
