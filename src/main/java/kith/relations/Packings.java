package kith.relations;

import kith.model.UserId;
import kith.store.Packer;
import kith.store.Packing;
import kith.store.Unpacker;
import org.jspecify.annotations.Nullable;

/** The embedded store's forms of the two documents that each follow has. */
final class Packings {
  static final Packing<Pair> PAIR =
      new Packing<>() {
        @Override
        public void pack(Pair pair, Packer out) {
          out.text(pair.user().value()).text(pair.other().value());
          out.number(pair.otherCreated()).number(pair.version());
          packFollow(pair.follow(), out);
          out.number(pair.blockedAt()).number(pair.mutedAt()).flag(pair.dismissed());
          out.number(pair.cuts()).number(pair.accepted());
        }

        @Override
        public Pair unpack(Unpacker in) {
          return new Pair(
              new UserId(in.text()),
              new UserId(in.text()),
              in.number(),
              in.number(),
              unpackFollow(in),
              in.number(),
              in.number(),
              in.flag(),
              in.smallNumber(),
              in.number());
        }
      };

  static final Packing<Mirror> MIRROR =
      new Packing<>() {
        @Override
        public void pack(Mirror mirror, Packer out) {
          out.text(mirror.user().value()).text(mirror.from().value()).number(mirror.version());
          packFollow(mirror.follow(), out);
          out.flag(mirror.blocked()).flag(mirror.tombstone());
        }

        @Override
        public Mirror unpack(Unpacker in) {
          return new Mirror(
              new UserId(in.text()),
              new UserId(in.text()),
              in.number(),
              unpackFollow(in),
              in.flag(),
              in.flag());
        }
      };

  private Packings() {}

  /** A flag before whatever may be null says whether it is there. */
  private static void packFollow(@Nullable Follow follow, Packer out) {
    out.flag(follow != null);
    if (follow == null) {
      return;
    }
    out.flag(follow.requested()).flag(follow.since() != null);
    if (follow.since() != null) {
      out.number(follow.since());
    }
    out.flag(follow.source() != null);
    if (follow.source() != null) {
      out.text(follow.source());
    }
    out.number(follow.cutsSeen()).number(follow.openingsSeen());
  }

  private static @Nullable Follow unpackFollow(Unpacker in) {
    if (!in.flag()) {
      return null;
    }
    return new Follow(
        in.flag(),
        in.flag() ? in.number() : null,
        in.flag() ? in.text() : null,
        in.smallNumber(),
        in.smallNumber());
  }
}
