package kith.recommend;

import java.util.List;
import org.apache.commons.lang3.ArrayUtils;

/** Works out the {@link Feature}s of one viewer's shortlist. */
record Features(Circle circle, Walk walk, Evidence evidence, Ranker ranker) {
  /** A row for each candidate. Cost: one round trip, unless their counts are cached. */
  float[] of(List<Ranker.Ranked> shortlist) {
    int[] followers = circle.followers(ArrayUtils.add(Ranker.nodesOf(shortlist), circle.me));
    float myFollowers = (float) followers[shortlist.size()];
    float myFollowing = (float) circle.ties.following().length;
    float followsBack = walk.followedBack() / (1f + walk.followers.length);

    float[] table = new float[shortlist.size() * Feature.COUNT];
    float[] signals = new float[Signal.COUNT];
    for (int i = 0; i < shortlist.size(); i++) {
      Ranker.Ranked candidate = shortlist.get(i);
      ranker.signalsOf(candidate.node(), candidate.isOpen(), signals);
      Row row = new Row(table, i * Feature.COUNT);
      float followedBy = signals[Signal.FOLLOWED_BY.column()];
      float shared = signals[Signal.SHARED_FOLLOWS.column()];
      float similar = scaled(signals, Signal.FOLLOWED_BY_SIMILAR);
      float theirFollowers = (float) followers[i];
      float theirFollowing = (float) Summary.following(candidate.summary());
      row.set(Feature.FOLLOWS_YOU, signals[Signal.FOLLOWS_YOU.column()]);
      row.set(Feature.FOLLOWED_BY, followedBy);
      row.set(Feature.FOLLOWED_BY_FEW, signals[Signal.FOLLOWED_BY_FEW.column()]);
      row.set(Feature.SHARED_FOLLOWS, shared);
      row.set(Feature.FOLLOWED_BY_FOLLOWERS, signals[Signal.FOLLOWED_BY_FOLLOWERS.column()]);
      row.set(Feature.FOLLOWED_BY_SIMILAR, signals[Signal.FOLLOWED_BY_SIMILAR.column()]);
      row.set(Feature.SHARED_CATEGORIES, signals[Signal.SHARED_CATEGORIES.column()]);
      row.set(Feature.FOLLOWED_BY_SCALED, scaled(signals, Signal.FOLLOWED_BY));
      row.set(Feature.FOLLOWED_BY_FEW_SCALED, scaled(signals, Signal.FOLLOWED_BY_FEW));
      row.set(Feature.SHARED_FOLLOWS_SCALED, scaled(signals, Signal.SHARED_FOLLOWS));
      row.set(Feature.FOLLOWED_BY_FOLLOWERS_SCALED, scaled(signals, Signal.FOLLOWED_BY_FOLLOWERS));
      row.set(Feature.FOLLOWED_BY_SIMILAR_SCALED, similar);
      row.set(Feature.BLEND, (float) candidate.score());
      row.set(Feature.PLACE, (float) i);
      row.set(Feature.FOLLOWERS, theirFollowers);
      row.set(Feature.FOLLOWING, theirFollowing);
      row.set(Feature.FOLLOWING_PER_FOLLOWER, theirFollowing / (1 + theirFollowers));
      row.set(Feature.VIEWER_FOLLOWERS, myFollowers);
      row.set(Feature.VIEWER_FOLLOWING, myFollowing);
      row.set(Feature.VIEWER_FOLLOWING_PER_FOLLOWER, myFollowing / (1 + myFollowers));
      row.set(Feature.VIEWER_FOLLOWS_BACK, followsBack);
      row.set(
          Feature.FOLLOWED_BY_PER_VIEWER_FOLLOW, followedBy / (1 + walk.outward.members().length));
      row.set(Feature.FOLLOWED_BY_PER_FOLLOWER, followedBy / (1 + theirFollowers));
      row.set(Feature.SHARED_FOLLOWS_PER_FOLLOW, shared / (1 + theirFollowing));
      row.set(Feature.SIMILAR_PER_FOLLOWER, similar / (1 + theirFollowers));
    }
    return table;
  }

  private float scaled(float[] signals, Signal signal) {
    return signals[signal.column()] * ranker.scale(signal);
  }

  @SuppressWarnings("ArrayRecordComponent") // A view of the table, and never compared.
  private record Row(float[] table, int offset) {
    void set(Feature feature, float value) {
      table[offset + feature.column()] = value;
    }
  }
}
