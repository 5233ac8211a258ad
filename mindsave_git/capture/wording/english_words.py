"""The word classes of the English grammar. Phrases are in the form that `english_clauses.split_clauses` returns."""


def parse_words(text: str) -> frozenset[str]:
    """Return the whitespace-separated words of `text`."""
    return frozenset(text.split())


def parse_phrases(text: str) -> tuple[str, ...]:
    """Return the comma-separated phrases of `text`, each between two spaces."""
    return tuple(f" {phrase.strip()} " for phrase in text.split(","))


def has_phrase(text: str, phrases: tuple[str, ...]) -> bool:
    """Return whether the space-padded `text` contains one of `phrases`."""
    return any(phrase in text for phrase in phrases)


CONTRACTIONS = {
    "don't": "do not", "dont": "do not", "doesn't": "does not", "doesnt": "does not", "didn't": "did not",
    "didnt": "did not", "can't": "can not", "cant": "can not", "cannot": "can not", "won't": "will not",
    "wont": "will not", "mustn't": "must not", "shouldn't": "should not", "shouldnt": "should not",
    "isn't": "is not", "isnt": "is not", "aren't": "are not", "arent": "are not", "wasn't": "was not",
    "we're": "we are", "you're": "you are", "youre": "you are", "it's": "it is", "that's": "that is",
    "thats": "that is", "there's": "there is", "what's": "what is", "i'm": "i am", "im": "i am", "i've": "i have",
    "we've": "we have", "i'd": "i would", "we'd": "we would", "i'll": "i will", "we'll": "we will", "u": "you",
    "pls": "please", "plz": "please", "off-limits": "off limits", "lets": "let's", "shall": "must",
}  # fmt: skip
FILLERS = parse_words(
    """please and also so but just ok okay hey oh well btw fyi again then yeah yes nope ugh dude man
    seriously really absolutely definitely kindly remember note important reminder actually plus or wait
    sorry thanks look generally strictly let's simply ffs wtf now"""
)
LEAD_INS = parse_phrases(
    """our policy is, the policy is, the rule is, our rule is, my rule is, our convention is, for the love of god,
    i will say it again, i repeat, from now on, from here on out, from here on, going forward,
    in the future, in future, next time, by the way, i told you, i have told you, i already told you,
    i said, i asked you, i want you, i need you, make sure you, be sure, be careful, try, to,
    for the record, in general, as a rule, for the last time, as a general rule, as a rule of thumb,
    as always, as usual, one more thing, once again, like i said, moving forward, in this repo,
    in this project, in this codebase, for future reference, from today on, from today, make sure,
    keep in mind, that we, how many times do i have to tell you, i would like you"""
)
ACTION_VERBS = parse_words(
    """use add run put write keep commit push import call edit touch modify change create install make name
    prefix go pass check ask wrap return throw raise log test format lint store place define declare
    include pin bump merge rebase squash delete remove deploy build start open read follow respond reply
    answer speak sign handle validate update generate mock hardcode hard-code leave set send work branch
    indent prefer stick route access query document mark tag export print catch cast disable skip rename
    move publish release upgrade rely depend introduce do give tell show explain treat escape quote sort
    type annotate verify activate invoke execute load fetch get let reach force-push amend stage spell
    end mention talk bring pull apply clean regenerate rebuild reuse save append"""
)
# After "do not", these state an opinion or release the agent from a duty.
NON_DIRECTIVE_VERBS = parse_words(
    """know worry care think understand see mind bother remember recall hesitate need have feel believe
    panic sweat stress overthink rush apologize thank stop quite really even seem judge laugh be agree
    mean like forget spend waste sure explain summarize answer reply repeat quote"""
)
IRREGULAR_PAST_VERBS = parse_words(
    """seen heard been had got gotten thought knew known said saw did done was were ran made took went came
    wrote written meant felt found understood told gave forgot sent built broke"""
)
FINITE_VERBS = parse_words(
    """is are was were has have had does did will would can could seems seem shows show appears appear works
    fails happens exist exists returns gets got found came comes looks says matches loads renders"""
)
DESCRIPTIVE_SUBJECTS = parse_words("i it they he she this that these those which who there")
PRONOUN_OBJECTS = parse_words("it this that these those them")
DEICTIC_WORDS = parse_words("it this that these those them anything everything yourself there")
QUESTION_WORDS = parse_words("why what how where which who whether is are does did should would could can shall was")
# After "no", these report a state or are an idiom.
STATUS_NOUNS = parse_words(
    """problem problems prob worries worry idea clue rush hurry need luck thanks thank way change changes
    difference error errors output response result results dice pressure wait no i it that this you we
    the not one longer matter such issue issues preference objection objections big good sign effect
    wonder offense kidding doubt joy progress reason go sorry actually just please do use keep leave
    let's my a an he she they there stack crash crashes failures warnings module space match matches data
    time opinion strong further other explanation questions repro access permission internet network
    connection stress biggie regressions conflicts complaints commentary preamble fluff"""
)
BAN_PREDICATES = parse_phrases(
    """is a no, not supposed to be, required on all, required for all, required on every,
    required for every, are required in, banned, forbidden, prohibited, disallowed, off limits,
    not allowed, never allowed, not permitted, a no-go, a no go, a no-no, a hard no, not acceptable,
    unacceptable, not welcome, out of bounds, verboten, not to be, mandatory, non-negotiable,
    off the table, never ok, never okay, never acceptable, not an option, not optional, hands off,
    hands-off, outlawed, untouchable, humans only, human-only, not yours, not for you, not your job,
    is read-only, are read-only, is frozen, are frozen, has no business, have no business,
    does not belong, do not belong"""
)
LASTING_MARKERS = parse_phrases(
    """before installing, before adding, before merging, before opening, before you add, before you install,
    from now on, from here on, going forward, in the future, in future, ever, whenever, every time,
    each time, any time, anytime, in this repo, in this project, in this codebase, in this repository,
    for this project, for this repo, on this project, in our codebase, as a rule, at all times,
    under any circumstances, everywhere, anywhere, before every, after every, before each, after each,
    before committing, before pushing, house rule, before you commit, before you push, our convention,
    the rule is, moving forward, next time, by default, general rule, standing rule, hard rule,
    ground rule, new rule, rule of thumb, for future reference, henceforth, from today, no exceptions,
    project-wide, repo-wide, permanently, for good"""
)
TEMPORARY_MARKERS = parse_phrases(
    """this answer, your answer, no essay, no preamble, pass now, work now, yet, for now, right now, this time,
    this once, for the moment, at the moment, for the time being, until, till, til, today, tonight,
    this morning, this afternoon, this week, temporarily, for a sec, for a second, for a minute,
    for a moment, for a bit, this task, this pr, this session, this change, this fix, this commit, this run,
    this one, this step, this turn, this round, this ticket, this pass, this refactor, this test, this case,
    this script, this function, this part, this bug, this review, this question, this reply,
    for this please, while i, while we, while it, while the, while that, at this point, at this stage,
    just tell me, just explain, just show me, just answer, just give me, just list, just describe,
    just look, just read, just review, just report, just plan, just investigate, just summarize,
    anything else, nothing else, i will do, i will handle, i will review, so far, in the meantime,
    for the next, minutes, an hour, half hour, this hour, this evening, this month, tomorrow, this sprint,
    this weekend, for the demo, this message, just yet, rest of the day, before i get back, this bit,
    this migration, this release, this diff, this patch, this spike"""
)
REPORTING_PHRASES = parse_phrases(
    """header reads, comment reads, message reads, says, said, saying, say, told me, tells me, claims, claimed,
    suggests, suggested, recommends, wrote, complains, warns, according to, translate, i wonder,
    i am wondering, not sure, maybe, perhaps, used to, what if, i thought, i read, i heard, argues, thinks,
    asked me, the docs mention, last job, old team, old job, previous company, titled, entitled, headline,
    blog post, a poem, a haiku, a tweet, a joke, lyrics, slogan, motto"""
)
REVOCATIONS = parse_phrases(
    """no longer applies, does not apply anymore, is lifted, scratch that, forget what i said, forget that rule,
    i take that back, i take back, ignore what i said, disregard, never mind the, is revoked, is obsolete now"""
)
MEMORY_VERBS = parse_words("save remember record memorize store capture note saving remembering recording")
MEMORY_OBJECTS = parse_words("this that it memory memories mindsave")
CREATION_VERBS = parse_words("add create write implement build make generate design draft")
TASK_VERBS = CREATION_VERBS | parse_words("fix refactor update change rename finish continue review investigate debug")
PRODUCT_SUBJECTS = parse_words(
    """user users customer customers admin admins guest guests visitor visitors player players button modal
    dialog page form field input password username dropdown spinner banner tooltip popup sidebar cart
    total result value counter screen menu header footer price discount balance"""
)
SCOPE_OPENERS = parse_words("when whenever if in for on inside under before after within with while here")
# A directive word after one of these belongs to a description.
SUBJECT_ENDINGS = DESCRIPTIVE_SUBJECTS | parse_words("you we will would can could to")
