package kith.recommend;

import kith.users.Profile;

/** What a reply needs of a user whom it may name. */
record Facts(Profile profile, ChunkJson chunk) {
  /** Reads from each of the objects that showing the user will read. */
  int touch() {
    byte[] json = chunk.asUnquotedUTF8();
    return json[json.length - 1] + profile.id().value().length() + (profile.isPrivate() ? 1 : 0);
  }
}
