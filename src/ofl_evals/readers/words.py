"""The words that show whether a label names a speaker."""


def _listed(text: str) -> frozenset[str]:
    return frozenset(text.split())


SHORT_LABELS = _listed("i a q r p me you them us other others all both everyone several system")

ROLES = _listed("""
    speaker participant interviewer interviewee respondent facilitator moderator host cohost chair chairman chairwoman
    chairperson guest teacher student pupil therapist client patient counsellor counselor coach mediator researcher
    member audience caller user assistant unknown unidentified voice male female man woman room iphone ipad android
    galaxy phone laptop macbook notetaker panelist panellist taker head councillor victim offender mum mom dad mother
    father parent child officer doctor nurse manager director mayor secretary treasurer president minister witness
    judge agent customer tutor instructor trainer leader resident supporter seeker human bot
""")

TEAMS = _listed("""
    finance legal marketing sales engineering operations product design procurement compliance security support
    communications accounts accounting facilities management research planning housing logistics reception staff board
    union council police public government opposition employer landlord tenant supplier team department
""")
"""Everyday words under which somebody speaks for a body."""

FIELDS = _listed("""
    date time title id duration length location venue attendees participants speakers invitees invited attachments
    filename transcriptionist keywords subject transcriber pseudonym name names number url email apologies
""")
"""A label that ends in one of these is a header field."""

TITLES = _listed("focus workshop episode podcast webinar lecture lesson debate minutes case")
"""Words of a title such as `Focus Group 2: Transport`."""

LEAD_INS = _listed("""
    note notes nb ps pps fyi btw tldr re fwd eg ie example examples question questions answer response summary overview
    agenda topic topics item items action actions step steps next todo decision decisions result results outcome
    outcomes conclusion update updates edit correction reminder warning caution important problem problems issue
    issues solution idea ideas proposal suggestion option options pro pros con cons reason reasons goal goals aim
    purpose objective context background status source link links reference quote comment comments point points thing
    things lesson takeaway takeaways key tip hint rule rules plan part section chapter phase round task tasks deadline
    budget cost costs total risk risks concern concerns feedback observation caveat disclaimer aside side bottom line
    first second third fourth firstly secondly thirdly finally lastly last final one two three four five also plus
    however anyway actually basically honestly meanwhile again remember imagine look listen translation meaning
    meeting session interview recording recorded transcript transcription transcribed file project study version
    language description details highlights present absent setting start started end ended created age gender consent
    monday tuesday wednesday thursday friday saturday sunday today tomorrow yesterday morning afternoon evening lunch
    break http https www error input output step hypothesis evidence motion vote poll opening closing introduction
    laughter laughs laughing laugh applause music inaudible unintelligible indistinct unclear crosstalk overlapping
    pause silence sighs coughs noise cheering
    nota notas ejemplo pregunta fecha tema remarque exemple objet hinweis beispiel frage datum thema notiz opmerking
    voorbeeld vraag esempio exemplo uwaga примечание пример вопрос дата тема примітка
    注 注意 备注 例如 问题 日期 时间 主题 例 質問 日時 참고 ملاحظة مثال
""")
"""Words that introduce speech, notes or sounds, and are nobody's name."""

FUNCTION = _listed("""
    a an the this that these those my your his her its our their i we he she it they you me us them is are was were be
    been am has have had do does did would could should can not no yes yeah okay ok and but or so if then than because
    as at by for from in into of on to with about after before until around like what which who when where why how
    here there just only more another some any all very said says say asked told think thought mean know follows
    following well right maybe thanks thank please sorry hello hi oh um uh i'm it's that's here's there's let's don't
""")

PARTICLES = _listed(
    "van von der den de del della di da dos das du la le el al bin bint ibn ter ten te op zu y e of and"
)
