package kith.bench;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** All the races on one set of data. Kith and PostgreSQL both stay up until it is closed. */
final class Contest implements AutoCloseable {
  /** The headline is timed for longer than the rest. */
  private static final int SUGGESTION_TURNS_A_ROUND = 2;

  enum Side {
    KITH,
    POSTGRES,
    NEO4J,
    TINKERGRAPH
  }

  /**
   * @param wanted tests the name of a row
   * @param unit the length of a timed run
   */
  record Terms(Set<Side> sides, Predicate<String> wanted, Duration unit, int rounds) {}

  private final Dataset data;
  private final Terms terms;
  private final Report report;
  private final Workload workload;
  private final Agreement agreement = new Agreement();
  private final List<Scratch> scratches = new ArrayList<>();
  private final List<Entrant> entrants = new ArrayList<>();

  Contest(Dataset data, Terms terms, Report report) {
    this.data = data;
    this.terms = terms;
    this.report = report;
    workload = new Workload(data);
  }

  void run() throws Exception {
    List<Entrant.Maker> makers = new ArrayList<>();
    if (terms.sides().contains(Side.KITH)) {
      makers.add(in -> new Entrant(new Kith(in), watch(Report.KITH, in), data));
    }
    if (terms.sides().contains(Side.POSTGRES)) {
      makers.add(in -> new Entrant(new Postgres(in), watch("PostgreSQL behind Javalin", in), data));
    }
    if (terms.wanted().test(Imports.ROW)) {
      Imports.time(makers, terms.rounds());
    }
    boolean suggests = terms.wanted().test(Workload.SUGGESTIONS);
    List<Runner> suggesters = new ArrayList<>();
    for (Entrant.Maker maker : makers) {
      Entrant entrant = maker.in(scratch());
      entrants.add(entrant);
      entrant.loadGraph();
      if (suggests) {
        suggesters.addAll(suggestersOf(entrant));
      }
      entrant.contender().api().settle();
    }
    if (suggests) {
      suggestions(suggesters);
    }
    var trial = new Trial(entrants, workload, agreement, terms.wanted());
    trial.ceiling();
    if (data.hasPosts()) {
      trial.withPosts();
    }
  }

  private List<Runner> suggestersOf(Entrant entrant) throws Exception {
    List<Runner> runners = new ArrayList<>();
    if (entrant.contender() instanceof Postgres postgres) {
      Stopwatch watch = entrant.watch().of("PostgreSQL, asked directly");
      runners.add(FriendsOfFriends.enter(postgres::connect, data, watch, agreement));
    }
    Runner overHttp = entrant.reading(workload.suggestions()).cold(Workload.SUGGESTIONS);
    entrant.contender().api().settle();
    runners.add(overHttp.meet(data.users()));
    return runners;
  }

  private void suggestions(List<Runner> runners) throws Exception {
    int turns = SUGGESTION_TURNS_A_ROUND * terms.rounds();
    try (var neo4j =
        terms.sides().contains(Side.NEO4J) ? new EmbeddedNeo4j(scratch().folder(), data) : null) {
      if (neo4j != null) {
        Stopwatch watch = watch("Neo4j", scratch());
        runners.add(FriendsOfFriends.enter(neo4j::connect, data, watch, agreement));
      }
      new Race(Workload.SUGGESTIONS, runners, turns).inFull();
    }
    // By itself, as its graph would burden the heap that Neo4j and the clients share.
    if (terms.sides().contains(Side.TINKERGRAPH)) {
      var graph = new PlainTinkerGraph(data);
      Stopwatch watch = watch("TinkerGraph", scratch());
      Runner runner = FriendsOfFriends.enter(() -> graph, data, watch, agreement);
      new Race(Workload.SUGGESTIONS, List.of(runner), terms.rounds()).inFull();
    }
  }

  /** For after {@link #run}. Null unless Kith took part, and has posts. */
  @Nullable Wide wide() {
    for (Entrant entrant : entrants) {
      if (entrant.contender() instanceof Kith kith && data.hasPosts()) {
        return new Wide(kith, data, entrant.watch());
      }
    }
    return null;
  }

  private Stopwatch watch(String contender, Scratch scratch) {
    return new Stopwatch(contender, scratch, terms.unit(), report);
  }

  private Scratch scratch() {
    Scratch scratch = Scratch.open();
    scratches.add(scratch);
    return scratch;
  }

  @Override
  public void close() {
    scratches.forEach(Scratch::close);
  }
}
