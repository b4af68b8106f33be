package kith.recommend;

import kith.users.Profile;

/** What a reply needs of a user whom it may name. */
record Facts(Profile profile, ChunkJson chunk) {}
