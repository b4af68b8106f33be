package kith.recommend;

import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import kith.model.UserId;
import kith.paging.Page;
import kith.paging.PageRequest;
import kith.paging.RankedPage;
import kith.relations.Audience;
import kith.relations.Visibility;
import kith.store.DocumentStore;

/** People whom a user may know: gather, exclude, rank, explain, cut. */
public final class PeopleSuggestions {
  private final DocumentStore store;
  private final Visibility visibility;
  private final GraphCache cache;
  private final Models models;
  private final Popularity popularity;

  public PeopleSuggestions(
      DocumentStore store, Visibility visibility, GraphCache cache, Models models) {
    this.store = store;
    this.models = models;
    this.visibility = visibility;
    this.cache = cache;
    this.popularity = new Popularity(store);
  }

  public Page<SuggestedPerson> page(UserId viewer, PageRequest request) {
    var page = new RankedPage<SuggestedPerson>("people/" + viewer, request);
    Circle circle = new Circle(viewer, store, visibility, cache);
    Scorer model = models.people();
    Exclusions exclusions;
    double lowest = 1;
    try (var candidates = new Candidates(circle, store, cache)) {
      exclusions = candidates.exclusions;
      List<Ranker.Chosen> best =
          candidates.ranker.best(
              page.wanted(),
              shortlist -> model == null ? shortlist : candidates.rescored(shortlist, model),
              chosen -> !page.has(chosen.key()) && candidates.mayOffer(chosen));
      Iterator<Supplier<Reason>> reasons = candidates.explain(best).iterator();
      for (Ranker.Chosen chosen : best) {
        double score = chosen.ranked().score();
        Supplier<Reason> reason = reasons.next();
        page.offer(
            chosen.key(), () -> new SuggestedPerson(chosen.facts().chunk(), score, reason.get()));
        lowest = score;
      }
    }
    if (page.wanted() > 0) {
      fillWithPopular(page, circle, exclusions, lowest);
    }
    return page.build();
  }

  private void fillWithPopular(
      RankedPage<SuggestedPerson> page, Circle circle, Exclusions exclusions, double ceiling) {
    List<Audience> accounts = popularity.accounts();
    IntSet known = new IntOpenHashSet(exclusions.known());
    Iterator<Audience> unseen =
        accounts.stream()
            .filter(
                a -> !page.has(a.user().key()) && !known.contains(circle.nodes.of(a.user().key())))
            .iterator();
    for (int size = 2 * page.wanted(); page.wanted() > 0 && unseen.hasNext(); ) {
      List<Audience> slice = new ArrayList<>(size);
      while (slice.size() < size && unseen.hasNext()) {
        slice.add(unseen.next());
      }
      Map<String, Long> counts = new HashMap<>();
      slice.forEach(account -> counts.put(account.user().key(), account.followers()));
      Set<String> secret = Popularity.secret(circle, counts);
      int[] nodes = circle.nodes.of(slice.stream().map(a -> a.user().key()).toList());
      var facts = circle.nodes.facts(nodes);
      for (int i = 0; i < facts.length; i++) {
        Facts user = facts[i];
        Audience account = slice.get(i);
        if (user != null
            && !secret.contains(account.user().key())
            && exclusions.admits(nodes[i], user)) {
          double score = ceiling / 2 * account.followers() / accounts.get(0).followers();
          page.offer(
              account.user().key(),
              () -> new SuggestedPerson(user.chunk(), score, Reason.popular(account.followers())));
        }
      }
    }
  }
}
