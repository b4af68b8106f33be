package kith.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import kith.model.Slices;
import kith.testing.Client;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What every document store must do. A back end's subclass only opens the store. */
public abstract class DocumentStoreContract {
  protected static final Duration PATIENCE = Duration.ofSeconds(60);

  /** A ledger document. One with a rank stands in the list {@link #RANKED}. */
  public record Note(String box, String name, String text, Long rank, boolean tombstone)
      implements Document {
    public static final Kind<Note> KIND = new Kind<>(Container.LEDGER, "note", Note.class);
    public static final Listing<Note> RANKED = new Listing<>(KIND, "ranked");

    @Override
    public Key<Note> key() {
      return KIND.key(box, name);
    }

    @Override
    public Map<String, Long> listings() {
      return rank == null ? Map.of() : Map.of(RANKED.name(), rank);
    }
  }

  /** A second kind in the ledger. */
  public record Count(String box, long count) implements Document {
    public static final Kind<Count> KIND = new Kind<>(Container.LEDGER, "notes", Count.class);

    @Override
    public Key<Count> key() {
      return KIND.key(box);
    }
  }

  /** A derived document. */
  public record Copy(String box, ObjectNode fields) implements Document {
    public static final Kind<Copy> KIND = new Kind<>(Container.DERIVED, "copy", Copy.class);

    @Override
    public Key<Copy> key() {
      return KIND.key(box);
    }
  }

  protected DocumentStore store;

  /** Opens this test's store, which is empty the first time. */
  protected abstract DocumentStore open();

  @BeforeEach
  void openStore() {
    store = open();
  }

  @AfterEach
  void closeStore() {
    store.close();
  }

  protected void reopen() {
    store.close();
    store = open();
  }

  protected static Note note(String box, String name, String text) {
    return new Note(box, name, text, null, false);
  }

  private static Note ranked(String name, long rank) {
    return new Note("a", name, "text", rank, false);
  }

  protected void put(Document... documents) {
    assertThat(
            store
                .commitAll(
                    Arrays.stream(documents).map(d -> Batch.of(new Write.Upsert(d))).toList())
                .isEmpty())
        .isTrue();
  }

  protected Subscription consume(String name, List<Document> into) {
    return store.consume(name, List.of(Note.KIND), into::addAll);
  }

  @Test
  void documentsAreFoundByKindPartitionAndNameAfterReopening() {
    put(
        note("a", "x", "one"),
        note("b", "x", "two"),
        note("a", "X", "李 \"\n"),
        new Count("a", 1L << 53));
    reopen();
    var found =
        store.readMany(
            List.of(
                Note.KIND.key("b", "x"),
                Note.KIND.key("c", "x"),
                Note.KIND.key("a", "X"),
                Note.KIND.key("b", "x")));
    assertThat(found.stream().map(stored -> stored == null ? null : stored.value().text()))
        .containsExactly("two", null, "李 \"\n", "two");
    assertThat(store.find(Count.KIND.key("a"))).isEqualTo(new Count("a", 1L << 53));
    assertThat(store.readMany(List.<Key<Note>>of())).isEmpty();
  }

  /** A store may keep what it has read, so each read here comes after others of the same thing. */
  @Test
  void listsAndReadsOfManyShowEveryEarlierWrite() {
    var random = new Random(4);
    Map<String, Note> model = new HashMap<>();
    List<Key<Note>> keys =
        IntStream.range(0, 12).mapToObj(i -> Note.KIND.key("a", "n" + i)).toList();
    for (int step = 0; step < 80; step++) {
      Key<Note> key = keys.get(random.nextInt(keys.size()));
      if (random.nextInt(4) == 0) {
        store.delete(key);
        model.remove(key.name());
      } else {
        Note note =
            random.nextInt(4) == 0
                ? note("a", key.name(), "unlisted")
                : ranked(key.name(), random.nextInt(5));
        put(note);
        model.put(key.name(), note);
      }
      List<Listing.Position> list =
          model.values().stream()
              .filter(note -> note.rank() != null)
              .map(Note.RANKED::positionOf)
              .sorted()
              .toList();
      for (int limit : new int[] {3, 2, 1 + random.nextInt(12), 20, 4}) {
        assertThat(store.places(Note.RANKED, "a", null, limit))
            .isEqualTo(list.stream().limit(limit).toList());
      }
      assertThat(store.readMany(keys).stream().map(Stored::valueOf).toList())
          .isEqualTo(keys.stream().map(each -> model.get(each.name())).toList());
    }
  }

  @Test
  void emptyAndZeroAreNotAbsent() {
    Note note = new Note("a", "x", "", 0L, false);
    put(note);
    assertThat(store.find(note.key())).isEqualTo(note);
  }

  @Test
  void usersFieldsComeBackAsSent() {
    var fields =
        (ObjectNode)
            Client.json(
                "{'ttl':1,'id':null,'big':123456789012345678901234567890,'price':1.10,'e':{},'z':0}");
    put(new Copy("a", fields));
    assertThat(store.find(Copy.KIND.key("a")).fields()).hasToString(fields.toString());
  }

  @Test
  void aWriteFailsUnlessItsConditionHolds() {
    Note first = note("a", "x", "first");
    assertThat(store.commit(Batch.of(new Write.Create(first)))).isTrue();
    assertThat(store.commit(Batch.of(new Write.Create(note("a", "x", "again"))))).isFalse();
    Stored<Note> read = store.read(first.key());

    assertThat(store.commit(Batch.of(Write.over(read, first)))).isTrue();

    assertThat(store.commit(Batch.of(Write.over(read, note("a", "x", "stale"))))).isFalse();
    assertThat(store.commit(Batch.of(new Write.Delete(first.key(), read.etag())))).isFalse();
    Stored<Note> current = store.read(first.key());
    assertThat(current.value()).isEqualTo(first);
    assertThat(store.commit(Batch.of(new Write.Delete(first.key(), current.etag())))).isTrue();
    assertThat(store.commit(Batch.of(Write.over(current, first)))).isFalse();
    assertThat(store.read(first.key())).isNull();
  }

  @Test
  void aBatchIsAllOrNothingAndFailsAlone() {
    put(note("a", "taken", "old"));
    BitSet failed =
        store.commitAll(
            List.of(
                Batch.of(new Write.Create(note("b", "x", "new"))),
                Batch.of(
                    new Write.Upsert(new Count("a", 1)),
                    new Write.Create(note("a", "taken", "new")))));
    assertThat(failed.stream()).containsExactly(1);
    assertThat(store.read(Count.KIND.key("a"))).isNull();
    assertThat(store.all(Note.KIND, "b")).hasSize(1);
  }

  @Test
  void ofRivalCreatesExactlyOneWins() {
    List<Batch> rivals =
        IntStream.range(0, 8)
            .mapToObj(i -> Batch.of(new Write.Create(note("a", "x", "n" + i))))
            .toList();
    assertThat(store.commitAll(rivals).cardinality()).isEqualTo(7);
    assertThat(
            Client.inParallel(
                8, i -> store.commit(Batch.of(new Write.Create(note("a", "y", "n" + i))))))
        .containsOnlyOnce(true);
  }

  @Test
  void aListRunsFromTheHighestRankAndBreaksTiesByName() {
    List<Note> notes =
        List.of(
            ranked("z", 1L << 53),
            ranked("A", 5),
            ranked("a", 5),
            ranked("a-", 5),
            ranked("ab", 5),
            ranked("b", 0),
            ranked("c", -(1L << 53)));
    put(notes.toArray(Note[]::new));
    put(note("a", "unlisted", "x"), new Note("ab", "other", "x", 5L, false));

    List<Note> paged = new ArrayList<>();
    for (List<Note> page = store.page(Note.RANKED, "a", null, 2);
        !page.isEmpty();
        page =
            store.page(Note.RANKED, "a", Note.RANKED.positionOf(paged.get(paged.size() - 1)), 2)) {
      paged.addAll(page);
    }
    assertThat(paged).isEqualTo(notes);
    assertThat(store.positions(Note.RANKED, "a"))
        .isEqualTo(notes.stream().map(Note.RANKED::positionOf).toList());
  }

  @Test
  void someNamesAreLookedForInAShortListAndInALongOne() {
    List<String> asked = List.of("n7", "absent", "unlisted", "n299", "n0");
    put(ranked("n0", 1), ranked("n7", 2), note("a", "unlisted", "x"));
    assertThat(store.among(Note.RANKED, "a", asked)).containsExactly("n7", "n0");

    store.commitAll(
        Batch.byPartition(
            IntStream.range(8, 300).mapToObj(i -> new Write.Create(ranked("n" + i, i))).toList()));
    store.delete(Note.KIND.key("a", "n7"));

    assertThat(store.among(Note.RANKED, "a", asked)).containsExactly("n299", "n0");
  }

  @Test
  void aListFollowsItsDocuments() {
    put(ranked("moved", 1), ranked("left", 2), ranked("deleted", 3), ranked("kept", 4));
    put(ranked("moved", 9), note("a", "left", "x"));
    Stored<Note> deleted = store.read(Note.KIND.key("a", "deleted"));
    store.commit(Batch.of(new Write.Delete(deleted.value().key(), deleted.etag())));
    assertThat(store.page(Note.RANKED, "a", null, 10))
        .extracting(Note::name)
        .containsExactly("moved", "kept");
  }

  @Test
  void aRangeHoldsOneKindInOnePartitionByName() {
    put(
        note("a", "pb", "x"),
        note("a", "pa", "x"),
        note("a", "q", "x"),
        note("ab", "pc", "x"),
        new Count("a", 1));
    assertThat(store.range(Note.KIND, "a", "p", 10))
        .extracting(Note::name)
        .containsExactly("pa", "pb");
    assertThat(store.range(Note.KIND, "a", "", 1)).extracting(Note::name).containsExactly("pa");
    assertThat(store.all(Note.KIND, "a")).hasSize(3);
    assertThat(store.after(Note.KIND, "a", null, 1)).extracting(Note::name).containsExactly("pa");
    assertThat(store.after(Note.KIND, "a", "pa", 10))
        .extracting(Note::name)
        .containsExactly("pb", "q");
  }

  @Test
  void aScanMeetsEachDocumentOfAKindOnce() {
    List<Write> writes =
        IntStream.range(0, 10_050)
            .<Write>mapToObj(i -> new Write.Create(note("p" + i / 50, "n" + i, "x")))
            .toList();
    store.commitAll(Slices.of(writes, 50).stream().map(Batch::new).toList());
    put(new Count("p1", 1));
    List<String> names = new ArrayList<>();
    store.scan(Note.KIND, page -> page.forEach(note -> names.add(note.name())));
    assertThat(names).hasSize(10_050).doesNotHaveDuplicates();
  }

  @Test
  void aLongReadFindsDenseSparseAndMissingKeysInAnyOrder() {
    put(
        IntStream.range(0, 3_000)
            .filter(i -> i % 5 > 0)
            .mapToObj(i -> note("p" + i / 100, "n" + i, "t" + i))
            .toArray(Note[]::new));
    for (int stride : List.of(1, 11)) {
      List<Integer> wanted =
          new ArrayList<>(IntStream.range(0, 300).mapToObj(i -> i / 2 * 2 * stride).toList());
      Collections.shuffle(wanted, new Random(stride));
      var found =
          store.readMany(wanted.stream().map(i -> Note.KIND.key("p" + i / 100, "n" + i)).toList());
      assertThat(found.stream().map(stored -> stored == null ? null : stored.value().text()))
          .containsExactlyElementsOf(
              wanted.stream().map(i -> i % 5 > 0 && i < 3_000 ? "t" + i : null).toList());
    }
  }

  @Test
  void aNewConsumerSeesLatestVersionsFromTheBeginningAndNoDeletes() {
    put(note("a", "x", "old"), note("a", "gone", "x"), new Count("a", 1));
    put(note("a", "x", "new"));
    Stored<Note> gone = store.read(Note.KIND.key("a", "gone"));
    store.commit(Batch.of(new Write.Delete(gone.value().key(), gone.etag())));

    List<Document> seen = new CopyOnWriteArrayList<>();
    try (Subscription feed = consume("test", seen)) {
      assertThat(feed.awaitCaughtUp(PATIENCE)).isTrue();
    }
    assertThat(seen).containsOnly(note("a", "x", "new"));
  }

  @Test
  void eachConsumerResumesFromItsOwnCheckpoint() {
    put(note("a", "before", "x"));
    try (Subscription feed = consume("one", new CopyOnWriteArrayList<>())) {
      assertThat(feed.awaitCaughtUp(PATIENCE)).isTrue();
    }
    put(note("b", "after", "old"));
    put(note("b", "after", "new"));
    reopen();

    List<Document> one = new CopyOnWriteArrayList<>();
    List<Document> two = new CopyOnWriteArrayList<>();
    try (Subscription first = consume("one", one);
        Subscription second = consume("two", two)) {
      assertThat(first.awaitCaughtUp(PATIENCE) && second.awaitCaughtUp(PATIENCE)).isTrue();
    }
    assertThat(one).containsOnly(note("b", "after", "new"));
    assertThat(two).containsOnly(note("a", "before", "x"), note("b", "after", "new"));
  }

  @Test
  void aFailingHandlerGetsItsChangesAgain() {
    AtomicBoolean broken = new AtomicBoolean(true);
    List<Document> seen = new CopyOnWriteArrayList<>();
    Consumer<List<Document>> handler =
        changes -> {
          if (broken.get()) {
            throw new IllegalStateException("broken on purpose");
          }
          seen.addAll(changes);
        };
    try (Subscription feed = store.consume("test", List.of(Note.KIND), handler)) {
      put(note("a", "x", "x"));
      await().atMost(PATIENCE).until(() -> feed.failure().orElse("").contains("broken on purpose"));
      assertThat(feed.awaitCaughtUp(Duration.ofMillis(50))).isFalse();

      broken.set(false);

      assertThat(feed.awaitCaughtUp(PATIENCE)).isTrue();
    }
    assertThat(seen).containsOnly(note("a", "x", "x"));
  }

  @Test
  void aWatcherHearsOfOwnWritesBeforeTheyReturnAndOfNoFailedOne() {
    List<Document> heard = new CopyOnWriteArrayList<>();
    store.watch(Note.KIND, heard::add);
    store.watch(Copy.KIND, heard::add);
    put(note("a", "x", "one"), new Copy("a", null), new Count("a", 1));
    store.commit(Batch.of(new Write.Create(note("a", "x", "refused"))));
    assertThat(heard).containsOnly(note("a", "x", "one"), new Copy("a", null));
  }

  @Test
  void aCounterEqualsItsRecordsUnderRacesAndPastOneBatch() {
    var writer =
        new CountedWriter<Count, Note>(
            store,
            Count.KIND,
            (counter, before, after) ->
                new Count(after.box(), (counter == null ? 0 : counter.count()) + 1));
    record Add(Key<Note> key) implements CountedWriter.Edit<Count, Note> {
      @Override
      public Note apply(Note current, Count counter) {
        return current == null ? note("a", key.name(), "x") : null;
      }
    }

    Client.inParallel(
        4,
        thread -> {
          writer.apply(
              IntStream.range(0, 300)
                  .mapToObj(i -> new Add(Note.KIND.key("a", "n" + (50 * thread + i / 2))))
                  .toList());
          return true;
        });

    assertThat(store.all(Note.KIND, "a")).hasSize(300);
    assertThat(store.find(Count.KIND.key("a")).count()).isEqualTo(300);
  }

  @Test
  void severalListsComeInTheOrderAsked() {
    var none = new Listing<>(Note.KIND, "none");
    put(
        new Note("a", "x", "x", 1L, false),
        new Note("a", "y", "x", 2L, false),
        note("a", "z", "x"));

    assertThat(store.positions(List.of(none, Note.RANKED), "a"))
        .containsExactly(
            List.of(), List.of(new Listing.Position(2, "y"), new Listing.Position(1, "x")));
  }

  @Test
  void aListIsFoundWhetherItWasWrittenBeforeReopeningOrAfterItWasFirstRead() {
    put(new Note("old", "x", "x", 1L, false));
    reopen();
    assertThat(store.positions(Note.RANKED, "new")).isEmpty();

    put(new Note("new", "y", "x", 2L, false));

    assertThat(store.positions(Note.RANKED, "old")).containsExactly(new Listing.Position(1, "x"));
    assertThat(store.positions(Note.RANKED, "new")).containsExactly(new Listing.Position(2, "y"));
  }
}
