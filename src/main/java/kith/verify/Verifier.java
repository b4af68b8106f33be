package kith.verify;

import static java.util.Objects.requireNonNull;

import java.time.Clock;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Predicate;
import kith.graph.Graph;
import kith.model.Slices;
import kith.model.Workers;
import kith.posts.Post;
import kith.projection.ContentProjector;
import kith.projection.GraphRewrite;
import kith.relations.Like;
import kith.relations.Pair;
import kith.store.Document;
import kith.store.DocumentStore;
import kith.store.Kind;
import kith.users.Profile;

/**
 * Compares the graph, the lists and the counters with the ledger, while Kith serves.
 *
 * <p>A write that the projector has not reached looks like a difference. So a difference counts
 * only if it is still there after settling twice more.
 */
public final class Verifier {
  private static final int PARTITIONS_A_LOOK = 50;
  private static final int CONFIRMING_LOOKS = 2;

  /** A host with more than two cores keeps half of them for requests. */
  private static final int CHECKERS = Math.max(2, Runtime.getRuntime().availableProcessors() / 2);

  /** Mending a list entry puts its counter out, and mending that puts out the counter's copies. */
  private static final int MENDING_ROUNDS = 5;

  private record Suspect(Audit audit, List<String> partitions) {}

  private final DocumentStore store;
  private final Graph graph;
  private final ContentProjector content;
  private final Clock clock;
  private final Runnable settle;

  public Verifier(
      DocumentStore store, Graph graph, ContentProjector content, Clock clock, Runnable settle) {
    this.content = content;
    this.clock = clock;
    this.store = store;
    this.graph = graph;
    this.settle = settle;
  }

  /** Reads the whole store and graph: once if all is well, and again after a repair. */
  public synchronized VerifyReport verify(boolean repair) {
    Map<String, Finding> found = differences();
    Map<String, Finding> left = found;
    for (int round = 0; repair && round < MENDING_ROUNDS && !left.isEmpty(); round++) {
      left.values().forEach(finding -> finding.mend().run());
      GraphRewrite.announce(store);
      left = differences();
    }
    Map<String, Finding> all = new LinkedHashMap<>(found);
    all.putAll(left);
    Set<String> unmended = left.keySet();
    return new VerifyReport(
        count(Profile.KIND, user -> !user.isGone()),
        count(Pair.KIND, Pair::following),
        count(Like.KIND, Like::liked),
        count(Post.KIND, post -> !post.tombstone()),
        all.size(),
        all.size() - unmended.size(),
        all.values().stream()
            .limit(VerifyReport.MOST_LISTED)
            .map(
                f ->
                    new VerifyReport.Difference(
                        f.kind(), f.subject(), f.detail(), !unmended.contains(f.identity())))
            .toList());
  }

  private Map<String, Finding> differences() {
    settle.run();
    List<Suspect> suspects = new ArrayList<>();
    for (Audit audit :
        List.of(
            new GraphAudit(store, graph),
            new UserAudit(store),
            new CategoryAudit(store),
            new MostFollowedAudit(store),
            new AuthorAudit(store, content),
            new InsightAudit(store, content),
            new PostAudit(store, clock),
            new FeedAudit(store, content.feeds()))) {
      Slices.of(List.copyOf(audit.partitions()), PARTITIONS_A_LOOK)
          .forEach(slice -> suspects.add(new Suspect(audit, slice)));
    }
    Map<String, Finding> findings = look(suspects);
    for (int look = 0; look < CONFIRMING_LOOKS && !findings.isEmpty(); look++) {
      settle.run();
      Map<String, Finding> again = look(suspects);
      Map<String, Finding> before = findings;
      again.values().removeIf(finding -> !finding.repeats(before.get(finding.identity())));
      findings = again;
    }
    return findings;
  }

  /** Checks the suspects, and strikes off those with nothing wrong. */
  private static Map<String, Finding> look(List<Suspect> suspects) {
    Map<Suspect, List<Finding>> found = new ConcurrentHashMap<>();
    Workers.forEach(
        suspects,
        CHECKERS,
        suspect -> found.put(suspect, suspect.audit().check(suspect.partitions())));
    suspects.removeIf(suspect -> requireNonNull(found.get(suspect)).isEmpty());
    Map<String, Finding> findings = new LinkedHashMap<>();
    suspects.forEach(
        suspect ->
            requireNonNull(found.get(suspect))
                .forEach(finding -> findings.put(finding.identity(), finding)));
    return findings;
  }

  private <T extends Document> long count(Kind<T> kind, Predicate<T> counts) {
    LongAdder count = new LongAdder();
    store.scan(kind, page -> count.add(page.stream().filter(counts).count()));
    return count.sum();
  }
}
