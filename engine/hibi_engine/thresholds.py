"""The numbers that several modules share to decide a verdict or refuse an input."""

CONTEXT_CHARS = 48
MIN_QUOTE_CHARS = 8

BITAP_THRESHOLD = 0.4
BITAP_DISTANCE = 100_000
POSITION_SIMILARITY = 0.6
NEAR_EXACT = 0.9
REANCHOR_SIMILARITY = 0.8

WEIGHTS = {"ast-node": 0.35, "text-quote": 0.30, "value": 0.20, "text-position": 0.15}
STRUCTURE_ONLY_SCORE = 0.40
CHANGED_VALUE_CONFIDENCE = 0.3

UNCHANGED_BAND = 0.8
MOVED_BAND = 0.5
CHANGED_BAND = 0.2
MOVE_TOLERANCE_CHARS = 4

SAME_CODE_SIMILARITY = 0.6  # an edited span is still the same one
NAMELESS_SIMILARITY = 0.85  # the same, in another file and with no symbol to vouch for it
SAME_PLACE_FIT = 0.8  # of the text around a span
MIN_TRAVELLING_CHARS = 24  # a shorter nameless span in another file is a coincidence
MIN_RENAMED_CHARS = 20  # and so is a shorter body under another name
SUCCESSOR_SIMILARITY = 0.45  # a new definition may be what a lost one became
BETTER_FIT = 0.15  # by how much an edited span must fit better than an equivalent one, to be preferred
MAX_SYMBOL_DEPTH = 32  # deeper definitions are pinned as spans
MAX_COMPARED_SPANS = 150  # in one scope; of more, the likeliest are picked by their text
MAX_LOOKALIKES = 8
MAX_LITERALS = 16
MAX_LITERAL_CHARS = 80
MAX_CHANGES = 6
MAX_CANDIDATES = 5

RENAME_SIMILARITY = 0.5  # how alike a new file must be to be an old one renamed
COPY_SHARE = 0.9  # of the lines that a file kept: a new one with as many is its copy, not its other half
MISSING_CLUES = 0.4  # the share of a side's words that a file may lack and still be searched
MAX_PARTIAL_MATCHES = 4  # how many such files are searched, besides those that lack none
MAX_FULL_MATCHES = 16
COMMON_WORD_FILES = 500

LONG_PENDING_DAYS = 90

MAX_FILE_BYTES = 16 * 2**20
MAX_NOTE_BYTES = 128 * 2**20
MAX_NOTE_NESTING = 16
MAX_BATCH_BYTES = 64 * 2**20
MAX_BATCH_CLAIMS = 100_000

MAX_QUOTE_CHARS = 200_000
CONTEXT_SIMILARITY = 0.7
# How like its old self an edited sentence must be, by how many of its two neighbours are still beside it.
EDIT_SIMILARITY = (0.7, 0.5, 0.35)
KEPT_WORDS = (0.5, 0.3, 0.2)  # and the share of its words that it must keep, weighted by rarity
RELATED_WORDS = 0.3
CLEAR_LEAD = 0.05  # in similarity, over the next best sentence
CONTEXT_LEAD = 0.15  # in the likeness of its context, for one copy over another
SETTLED_CONTEXT = 0.5  # with more of its context intact, a copy is the sentence itself
MAX_COUNTED_TWINS = 16  # copies of a sentence in its own file
