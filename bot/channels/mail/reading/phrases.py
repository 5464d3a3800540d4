"""What mail programs write by themselves, in the languages that they write it in."""

import re


def _any(words: str) -> str:
    """A pattern for any one of these, which are divided by commas."""
    return "(?:" + "|".join(word.strip() for word in words.split(",")) + ")"


def _pattern(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


# "On Tuesday 10 March 2026, Turntable <games@example.org> wrote:"
WROTE = _pattern(
    r"\b"
    + _any("""wrote, writes, said, quoting, schrieb, zitat von, a écrit, schreef, escribió, escreveu, ha scritto, skrev,
        kirjoitti, napisał\\S*, pisze, napsal\\S*, írta, yazdı, a scris, va escriure, έγραψε, написал\\S*, пишет, пише,
        כתב\\S*, كتب, menulis, đã viết""")
    + r"(?!\w)|写道|寫道|작성|書きました|のメール"
)
ON_DATE = re.compile(
    _any("On, Am, Le, Op, El, Il, Em, Den, På, Dne, Dnia, W dniu, Pe, În, Στις, Vào, Pada, In a message dated, 在")
    + r" (?=(?:[^\W\d]+[.,]{0,2} ){0,3}\d)"
)
DATE = re.compile(r"\b\d{1,2}:\d\d|\b20\d\d(?!\d)|\b\d{1,2}[./-]\d{1,2}[./-]\d\d\b")
ADDRESS = re.compile(r"[\w.+=-]@[\w-]+\.\w")

# The block of headers above an unmarked quote.
_FROM = _any("""from, von, de, van, da, fra, från, frá, od, lähettäjä, feladó, kimden, de la, от, от кого, від, από,
    מאת, من, 差出人, 送信者, 发件人, 寄件者, 보낸 ?사람""")
_OTHER = _any("""to, cc, sent, date, subject, reply-to, an, gesendet, datum, betreff, à, envoyé, objet, aan, verzonden,
    onderwerp, para, enviad[oa], enviado el, fecha, asunto, assunto, data, a, inviato, oggetto, till?, skickat, sendt,
    ämne, emne, dato, do, wysłano, temat, кому, отправлено, дата, тема, 宛先, 送信日時, 件名, 收件人, 发送时间, 主题""")
FROM_HEADER = _pattern(rf"\**{_FROM} ?\**[:：]")
KNOWN_HEADER = _pattern(rf"\**(?:{_FROM}|{_OTHER}) ?\**[:：]")
ANY_HEADER = re.compile(r"\**[^\W\d][^:：<>@]{0,24}[:：]")

_FORWARDED = _any("""forwarded message, forwarded by.+, weitergeleitete nachricht, message transféré,
    doorgestuurd bericht, mensaje reenviado, messaggio inoltrato, mensagem encaminhada, пересылаемое сообщение""")
_ORIGINAL = _any("""original ?message, original, reply message, ursprüngliche nachricht, original-?nachricht,
    message d.origine, message original, oorspronkelijk bericht, origineel bericht, mensaje original,
    messaggio originale, mensagem original, ursprungligt meddelande, originalmeddelande, opprinnelig melding,
    oprindelig meddelelse, oprindelig besked,
    alkuperäinen viesti, oryginalna wiadomość, původní \\S+, исходное сообщение,
    元のメッセージ, 原始邮件, 원본 메시지""")
FORWARD_LINE = _pattern(
    rf"-- ?{_FORWARDED} ?--|^"
    + _any("begin forwarded message, anfang der weitergeleiteten nachricht, début du message (?:réexpédié|transféré)")
)
ORIGINAL_LINE = _pattern(rf"[-‐_=]{{2}} ?(?:{_ORIGINAL}|{_FORWARDED}) ?[-‐_=]{{2}}|^{_ORIGINAL}:?$")

# Subjects.
_TAGS = r"(?:\[[^\]]{0,40}\] ?)*"
FORWARD_SUBJECT = _pattern(_TAGS + _any("fwd?, wg, tr, rv, enc, doorst, vb, vl, pd, i, 転送, 转发, 轉寄") + " ?[:：]")
REPLY_SUBJECT = _pattern(
    _any("re, aw, sv, vs, antw, odp, res, rif, r, ynt, vá, отв, 返信, 回复, 回覆, 答复, 회신") + r"(?:\[\d+\])? ?[:：]"
)
AWAY_SUBJECT = _pattern(
    _any("""auto(?:matic|mated)?[ -]?(?:reply|response|responder|answer), out of (?:the )?office, ^auto:, ^ooo\\b,
        away from (?:the office|my (?:e-?)?mail), vacation (?:reply|message|notice), automatische? antwo+r[td],
        abwesen[dh], nicht im büro, außer haus, réponse automatique, absente? du bureau, message d.absence, afwezig,
        niet aanwezig, respuesta automática, fuera de la oficina, risposta automatica, fuori (?:sede|ufficio),
        resposta automática, autosvar, automatiskt? svar, frånvaro, automaattinen vastaus, odpowiedź automatyczna,
        automatyczna odpowiedź, automatická odpověď, automatikus válasz, otomatik yanıt, автоматический ответ,
        автоответ, 自動応答, 自動返信, 不在, 自动回复, 自动答复, 自動回覆, 자동 ?(?:회신|응답)""")
)
AWAY_TEXT = _pattern(
    _any("""this is an auto(?:matic|mated|matically generated|-generated)? ?-?(?:reply|response|message|e-?mail),
        this (?:message|e-?mail|reply) (?:is|was|has been) (?:automatically generated|(?:generated|sent) automatically),
        dies ist eine automatisch, ceci est une? (?:réponse|message) automatique, dit is een automatisch""")
)
# Outlook's thumb or heart, as other programs get it: "[like] Ann Quill reacted to your message:"
REACTION = _pattern(
    r"(?:\[?(?:like|heart|celebrate|laugh|surprised|sad)\]?\s+)?.{1,120}\s"
    + _any("""reacted to your message, hat auf ihre nachricht reagiert, a réagi à votre message,
        heeft (?:gereageerd op \\w+ bericht|op \\w+ bericht gereageerd), (?:reaccionó|ha reaccionado) a [st]u mensaje,
        ha reagito al tuo messaggio, reagiu [àa] sua mensagem, reagerade på ditt meddelande""")
    + r" ?:\W*"
)
SENDING_LIMIT = _pattern(r"you have reached a limit for sending mail")  # Gmail's, in place of sending one
RECEIPT_SUBJECT = _pattern(
    _any("""read, not read, read receipt, return receipt[^:]*, gelesen, nicht gelesen, lu, non lu, gelezen, leído,
        letto, lida, läst, 開封済み, 已读""")
    + " ?[:：]"
)
BOUNCE_SUBJECT = _pattern(
    _any("""undeliver(?:able|ed), (?:mail )?delivery (?:status|fail|has failed|delayed), returned mail, failure notice,
        message not delivered, unzustellbar, non remis, onbestelbaar, no se puede entregar, non recapitabile""")
)
DAEMON = _pattern(r"(?:mailer-?daemon|mail-daemon|postmaster)@|<?mailer-daemon>?(?: |$)")
ROBOT = _pattern(r"(?:[^@]*[-_.])?(?:no[-_.]?reply|do[-_.]?not[-_.]?reply)(?:[-_.+][^@]*)?@")

# Signatures and footers.
_DEVICE = _any("""iphone, ipad, android, galaxy, samsung, huawei, xiaomi, pixel, xperia, blackberry, outlook, yahoo,
    aol, gmail, gmx, web\\.de, proton ?mail, tuta, k-9, thunderbird, blue ?mail, typeapp, mailspring, spark, superhuman,
    fastmail, zoho, nine, windows, smartphone, phone, mobile?, tablet, device, handy, telefoon, móvil, celular, app""")
_SENT = _any("""sent (?:from|with|via|using|by), get, download, von meinem, gesendet (?:von|mit|über), envoyé,
    diese nachricht wurde von, obtenir, télécharger, verzonden, verstuurd, enviad[oa], obtener, obter, baixar, inviato,
    ottieni, scarica, skickat, hämta, sendt, hent, lähetetty, wysłane, pobierz, odesláno, отправлено""")
DEVICE_LINE = _pattern(
    rf"\W{{0,3}}(?:{_SENT} .{{0,40}}\b{_DEVICE}\b.{{0,100}}|sent from my .{{1,60}}"
    rf"|yahoo mail: .{{1,80}}|outlook (?:für|voor) .{{1,80}}"
    rf"|.{{0,12}}{_DEVICE}.{{0,6}}(?:から送信|에서 보냄|gönderildi)|(?:发自|從|从)我的.{{1,20}})$"
)
DEVICE_ENDING = re.compile(rf"(?:Sent from (?:my )?|Get (?=Outlook for))(?i:{_DEVICE})\b.{{0,60}}$")
BANNER = _pattern(
    r"\W{0,3}(?:(?:caution|warning|external|attention|achtung)\b.{0,80}\b(?:outside|external|extern\w*|außerhalb)\b"
    r"|external (?:e-?mail|sender)\b|you don.t often get e-?mail from)"
)
FOOTER = _pattern(
    r"\W{0,9}"
    + _any("""(?:confidentiality|privacy|legal|important) (?:notice|note|statement|warning)\\b, disclaimer\\b,
        (?:privileged (?:and|&) )?confidential\\W*$, please consider the environment, virus-free\\b,
        this (?:e-?mail|message) (?:has been|was) (?:checked|scanned), no virus(?:es)? found, vertraulichkeitshinweis,
        diese e-?mail wurde .*viren, avis de confidentialité, aviso (?:legal|de confidencialidad),
        you (?:received|are receiving) this (?:message|e-?mail) because""")
)
LEGAL_WORD = _pattern(
    _any("""confiden[tc]i[ae]l, privileged, intended (?:recipient|only|solely|for the), addressee, addressed to,
        in error, by mistake, (?:notify|tell|contact|inform) the sender, delete (?:it|this|the), unauthori[sz]ed,
        prohibited, registered (?:in|office|number), liability, any attachments, this (?:e-?mail|message|communication),
        vertraulich, irrtümlich, adressat, diese e-?mail, geschäftsführer, amtsgericht, destinata[ir], par erreur,
        ce (?:message|courriel), vertrouwelijk, geadresseerde, dit (?:bericht|e-?mail), este (?:mensaje|correo),
        riservat, questo messaggio""")
)
CONTACT = _pattern(
    r"\+\d[\d ().-]{8,20}\d|\(?\b\d{3}\)?[ .-]\d{3}[ .-]\d{4}\b|\bwww\.\w"
    r"|\b(?:tel|phone|mobile?|mob|cell|fax|office|direct|[tmfp])[.:]{1,2} ?\(?\d[\d ()./-]{7}"
)
