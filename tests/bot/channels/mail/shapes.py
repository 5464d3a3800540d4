"""Invented replies in the shapes that mail programs make, each with what a person would see as newly written."""

from html import escape

BOT = "rail@example.org"
NOTICE = """Wednesday Club: you are to act in stock round 3.

What happened:
Omar: buy 1 NYC
Wen: sell 2 B&M

You hold $315, and may buy one certificate or sell any that the pool has room for.

You could write:

buy 1 PRR from ipo
sell 2 CPR, then buy 1 NYNH from pool
par C&O at 76
pass

Please answer before Friday evening.
"""
MARKED = "".join(f"> {line}\n" for line in NOTICE.splitlines())
PAGE = escape(NOTICE).replace("\n", "<br>")
WHO = f"Rail Desk <{BOT}>"
WROTE = f"On Mon, 4 May 2026 at 08:02, {WHO} wrote:"
BLOCK = f"From: {WHO}\nSent: 4 May 2026 08:02\nTo: Mira Holt\nSubject: Your turn\n\n"
LEGAL = (
    "The information in this e-mail is confidential and may be legally\nprivileged. If you are not the intended "
    "recipient you must not copy or\npass\nit on."
)


def mail(body, kind="text/plain; charset=utf-8", **headers):
    usual = {"From": "Mira Holt <mira@example.com>", "To": "Rail Desk <rail+abc@example.org>"}
    usual |= {"Subject": "Re: [Wednesday Club] Your turn", "Content-Type": kind}
    usual |= {name.replace("_", "-"): value for name, value in headers.items()}
    head = "".join(f"{name}: {value}\n" for name, value in usual.items() if value is not None)
    return f"{head}\n".encode() + (body if isinstance(body, bytes) else body.encode())


def page(body):
    return mail(body, "text/html; charset=utf-8")


def multipart(kind, *parts, **headers):
    body = "".join(f"--{kind}\nContent-Type: {head}\n\n{text}\n" for head, text in parts)
    return mail(f"{body}--{kind}--\n", f"multipart/{kind}; boundary={kind}", **headers)


def both(plain, html):
    return multipart("alternative", ("text/plain", plain), ("text/html", html))


ATTRIBUTIONS = [
    WROTE,
    f"On Mon, 4 May 2026 at 08:02, Rail Desk <\n{BOT}> wrote:",
    f"On Mon, 4 May 2026 at 08:02, Rail Desk <{BOT}\n> wrote:",
    f"On Monday, the 4th of May 2026 at 08:02:11 in the morning, Rail\nDesk <{BOT}>\nwrote:",
    f"On 04/05/26, Rail Desk <{BOT}<mailto:{BOT}>> wrote:",
    f'On May 4, 2026 8:02:11 AM GMT+02:00, "Rail Desk" <{BOT}> wrote:',
    f"El lun, 4 may 2026 a las 8:02, Rail Desk (<{BOT}>)\nescribió:",
    f"Il giorno lun 4 mag 2026 alle ore 08:02 Rail Desk <\n{BOT}> ha scritto:",
    f"Em seg., 4 de mai. de 2026 às 08:02, {WHO} escreveu:",
    f"Den mån 4 maj 2026 kl 08:02 skrev {WHO}:",
    f"man. 4. mai 2026 kl. 08:02 skrev {WHO}:",
    f"ma 4.5.2026 klo 8.02 Rail Desk ({BOT}) kirjoitti:",
    f"pon., 4 maj 2026 o 08:02 {WHO}\nnapisał(a):",
    f"пн, 4 мая 2026 г. в 08:02, {WHO}:",
    f"{WHO} 于2026年5月4日周一 08:02写道：",
    f"2026년 5월 4일 (월) 오전 8:02, {WHO}님이 작성:",
    f"\u202bבתאריך יום ב׳, 4 במאי 2026 ב-8:02 מאת \u202a{WHO}\u202c:\u202c",
    f"{WHO}, 4 May 2026 Pzt, 08:02 tarihinde şunu\nyazdı:",
    f"{WHO} schrieb am Mo., 4. Mai 2026,\n08:02:",
    f"{WHO} hat am 04.05.2026 08:02 CEST geschrieben:",
    f"{WHO} writes:",
    f"Quoting {WHO}:",
    "Quoting Rail Desk (2026-05-04 08:02:11)",
    "Rail Desk wrote:",
    "Rail Desk wrote on 04/05/2026 08:02:",
    f"* {WHO} [2026-05-04 08:02]:",
    f"May 4, 2026, 08:02 by {BOT}:",
    f"---- On Mon, 04 May 2026 08:02:11 +0200 {WHO} wrote ---",
    "---- Rail Desk wrote ----",
    f"In a message dated 5/4/2026 8:02:11 AM Eastern Time, {BOT} writes:",
    f"-------- Original Message --------\n{WROTE}",
    f"----- Original Message -----\n{BLOCK}",
    f"------------------ 原始邮件 ------------------\n发件人: {WHO}\n主题: Your turn",
    f"{'_' * 32}\n{BLOCK}",
    f"*From:* {WHO}\n*Sent:* 4 May 2026\n*To:* Mira Holt",
    "From: Rail Desk\nSent: 4 May 2026 08:02\nTo: Mira Holt",
    f"From: Rail Desk [mailto:{BOT}]\n\nSent: 4 May 2026 08:02\n\nTo: Mira Holt",
    f"Date: Mon, 4 May 2026 08:02\nSubject: Your turn\nFrom: {BOT}\nTo: mira@example.com",
    f"Lähettäjä: {WHO}\nLähetetty: 4.5.2026\nVastaanottaja: Mira\nAihe: Your turn",
    f"Saatja: {WHO}\nSaadetud: 4. mai 2026\nAdressaat: Mira\nTeema: Your turn",
    f'Gesendet: Montag, 04. Mai 2026 um 08:02 Uhr\nVon: "Rail Desk" <{BOT}>\nAn: Mira\nBetreff: Your turn',
]

SIGNATURES = [
    "-- \nMira\nsell 5 PRR",
    "--\nsell 5 PRR",
    "__________\nMira Holt\nbuy low, sell high",
    "Sent from my iPad",
    "Sent from Mail for Windows",
    "Sent from Yahoo Mail for iPhone",
    "Sent from my Verizon, Samsung Galaxy smartphone\nGet Outlook for Android<https://example.com/a>",
    "Sent from my Android device with K-9 Mail. Please excuse my brevity.",
    "Yahoo Mail: Search, Organize, Conquer",
    "Envoyé de mon iPhone",
    "Enviado desde mi iPhone",
    "Inviato da iPhone",
    "Verstuurd vanaf mijn iPhone",
    "Skickat från min iPhone",
    "Gesendet von Outlook für iOS",
    "iPhoneから送信",
    "发自我的iPhone",
    "Mira Holt\nHead of Bridges\nsell 5 PRR",
    "Dr Mira Holt, CEng\nHolt & Daughters",
    "Mira Holt | Bridges",
    "Mira\nTel: 0161 496 0000",
    "M. Holt\nHolt & Daughters\n+44 161 496 0000",
    "Holt & Daughters | +44 161 496 0000 | www.example.com",
    LEGAL,
    "DISCLAIMER\nDo not\npass\nthis on.",
    "Diese E-Mail enthält vertrauliche Informationen. Wenn Sie nicht der richtige\nAdressat sind, löschen Sie sie.",
    "This email has been checked for viruses by antivirus software.\nwww.example.com",
    "Please consider the environment before printing this email.",
]

# These must come through whole, above or below any quote.
TYPED = [
    "pass",
    "sell 2 CPR, then buy 1 NYNH from pool",
    "par C&O at 76\npass",
    "NYC: lay 57 at E19\nPRR: run best\nm3: done",
    "-2 PRR\n+1 B&M",
    "- lay 9 at B20\n- run best",
    "away until 3 Jan 2027",
    "quiet 22:00-08:00",
    "invite Omar <omar@example.com>",
    "new 1830, invite\nomar@example.com\nwen@example.com",
    "On 2nd thoughts:\nbuy 1 PRR",
    "My orders for 4 May 2026:\nbuy 1 PRR",
    "As Omar wrote on Monday, PRR is cheap.\nbuy 1 PRR",
    "say Omar said: meet at 19:30",
    "say Omar <omar@example.com> wrote to me in 2025",
    "To be safe:\nsell 1 PRR",
    "From the pool, please:\nbuy 1 PRR",
    "Get me a share\nbuy 1 PRR",
    "Sent the tiles to Omar by phone.\npass",
    "say this is confidential, but I bid in error and by mistake last round",
    "I am out of the office this week, so slow.\npass",
    "pass\n\nCheers,\nMira Holt",
    "buy 1 PRR\n\nMira Holt\nPS actually, scratch that",
    "buy 1 PRR\n\nMira\n\nactually, scratch that",
    "Mira Holt: pass",
    "2",
    "?",
]

OTHER_SHAPES = {
    "no attribution, no marks": (mail(f"pass\n\n{NOTICE}"), "pass"),
    "no marks and no head of the notice": (mail(f"pass\n\n{NOTICE.partition('happened:')[2]}"), "pass"),
    "only the examples": (mail(f"buy 1 NYC\n\n{NOTICE.partition('write:')[2]}"), "buy 1 NYC"),
    "the notice rewrapped": (mail(f"pass\n{NOTICE.replace('act in ', 'act in' + chr(10))}"), "pass"),
    "the notice indented": (mail("pass\n\n" + NOTICE.replace("\n", "\n\t")), "pass"),
    "typed under an unmarked quote": (mail(f"\n\n{BLOCK}{NOTICE}\nbuy 1 NYC\n\n{LEGAL}"), "buy 1 NYC"),
    "all on one line": (mail(f"bid 90 on CA {WROTE} {NOTICE}"), "bid 90 on CA"),
    "all run together": (mail(f"passSent from my Galaxy-------- Original message --------{BLOCK}{NOTICE}"), "pass"),
    "the notice on the order's line": (mail(f"buy 1 NYC {NOTICE}"), "buy 1 NYC"),
    "the quote on the attribution's line": (mail(f"pass\n\n{WROTE}{NOTICE}"), "pass"),
    "bars": (mail(f"{WROTE}\n{MARKED.replace('>', '|')}\npass"), "pass"),
    "colons": (mail(f"{WROTE}\n{MARKED.replace('>', ':')}\npass"), "pass"),
    "initials": (mail(f"{MARKED.replace('>', '    RD>')}\npass"), "pass"),
    "a quoted line's tail": (mail(f"pass\n\n{MARKED.replace('then buy', 'then' + chr(10) + 'buy')}"), "pass"),
    "an order straight under its like": (mail("> par C&O at 76\npass\n"), "pass"),
    "between attribution and quote": (mail(f"{WROTE}\n\nbuy 1 NYC\n\n{MARKED}"), "buy 1 NYC"),
    "signature above, order below": (mail(f"\n-- \nsell 5 PRR\n\n{WROTE}\n{MARKED}\npass"), "pass"),
    "under the phone's signature": (mail(f"\nSent from my iPhone\npass\n\n{WROTE}\n{MARKED}"), "pass"),
    "a footer under the quote": (mail(f"pass\n\n{WROTE}\n{MARKED}\n{LEGAL}"), "pass"),
    "our provider's banner": (mail("CAUTION: This email originated from outside the firm.\n\npass"), "pass"),
    "a hard wrap": (
        mail("lay 57 at E19 facing NE-SW, station at E19, run best and pay, buy 3T\nfrom PRR for 1\ndone"),
        "lay 57 at E19 facing NE-SW, station at E19, run best and pay, buy 3T from PRR for 1\ndone",
    ),
    "delsp": (mail("buy 1 NY \nNH\n >not a quote? \n", "text/plain; format=flowed; delsp=yes"), "buy 1 NYNH"),
    "an address for a name": (mail("pass", From="mira@example.com <mira@example.com>"), "pass"),
    "a huge entity": (page(f"pass<p>&#{'9' * 5000}"), "pass"),
    "a padded soft break": (mail("bid =A39=  \n0", Content_Transfer_Encoding="Quoted-Printable"), "bid £90"),
    "no charset": (mail("bid £90", None), "bid £90"),
    "an unknown charset": (mail(b"bid \xa390", "text/plain; charset=x-user"), "bid £90"),
    "latin-1 called utf-8": (mail(b"bid \xa390"), "bid £90"),
    "utf-16": (mail("//5wAGEAcwBzAA==", "text/plain; charset=utf-16", Content_Transfer_Encoding="BASE64 "), "pass"),
    "koi8": (mail("да\npass".encode("koi8-r"), "text/plain; charset=koi8-r"), "да\npass"),
    "a lost boundary": (mail("pass", "multipart/mixed"), "pass"),
    "inline pgp": (
        mail("-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA256\n\n- -2 PRR\n-----BEGIN PGP SIGNATURE-----\n\nabc\n"),
        "-2 PRR",
    ),
    "text around a picture": (
        multipart("mixed", ("text/plain", "lay 9 at B20"), ("image/png; name=a.png", "x"), ("text/plain", "run")),
        "lay 9 at B20\nrun",
    ),
    "an attached text": (multipart("mixed", ("text/plain", "pass"), ("text/plain; name=a.txt", NOTICE)), "pass"),
    "above a forward": (mail(f"pass\n\n---------- Forwarded message ---------\n{BLOCK}{NOTICE}"), "pass"),
    "the subject alone": (mail("\nSent from my iPhone", Subject="=?utf-8?q?new_1830_Zo=C3=AB?="), "new 1830 Zoë"),
    "away as an order": (mail("", Subject="away until 3 Jan"), "away until 3 Jan"),
    "a game with an odd name": (mail("pass", Subject="Re: [Out of office] Turntable game 3"), "pass"),
    "not automatic": (mail("pass", Auto_Submitted="No", X_Auto_Response_Suppress="All"), "pass"),
    "a stub for a plain part": (both("This mail is in HTML.", "<p>pass</p>"), "pass"),
    "an empty html part": (both("pass", "<html><body></body></html>"), "pass"),
    "bold": (both("*buy* 1 PRR", "<b>b</b>uy <i>1</i> PRR"), "buy 1 PRR"),
    "a quote marked only in plain": (both("pass\n> par C&O at 76", "pass<div class=q>par C&amp;O at 76</div>"), "pass"),
    "an order inside a quoted one": (both("buy 1 PRR\n> PRR", "buy 1 PRR<div class=q>PRR</div>"), "buy 1 PRR"),
    "struck out": (both("buy 1 PRR pass", "<s>buy 1 PRR</s> pass"), "pass"),
    "hidden": (page("<div style='display:none'>sell 5 PRR</div><!-- buy 1 NYC --><style>p{}</style>pass"), "pass"),
    "a list": (page("<ol><li>lay 9 at B20<li>run best</ol>"), "lay 9 at B20\nrun best"),
    "indented": (page("<blockquote style='margin:0 0 0 40px;border:none;padding:0px'>pass</blockquote>"), "pass"),
    "preformatted": (page(f"<pre>lay 9 at B20\nrun\n\n{escape(MARKED)}</pre>"), "lay 9 at B20\nrun"),
    "a table": (page("<table><tr><td>buy</td><td>1 PRR</td></tr><tr><td>done</table>"), "buy 1 PRR\ndone"),
    "a styled signature": (page("pass<div class='gmail_signature'>sell 5 PRR</div>"), "pass"),
    "an unclosed quote": (page(f"pass<blockquote><div>{PAGE}</div></div>"), "pass"),
    "word's conditionals": (page("<p><![if !supportLists]><![endif]>pass<![x]></p>"), "pass"),
    "gmx": (page(f"<div>pass</div><div name='quote'>{escape(BLOCK).replace(chr(10), '<br>')}{PAGE}</div>"), "pass"),
    "a picture in the page": (page(f"pass<img src='data:image/png;base64,{'A' * 900_000}'>"), "pass"),
}

IGNORED = {
    "nothing": (mail(f"\n{WROTE}\n{MARKED}"), "no_new_text"),
    "nothing, unmarked": (mail(f"\n{BLOCK}{NOTICE}\n{LEGAL}"), "no_new_text"),
    "only a signature": (mail("\n-- \nsell 5 PRR"), "no_new_text"),
    "only a styled signature": (both("sell 5 PRR", "<div id=Signature>sell 5 PRR</div>"), "no_new_text"),
    "only a card": (mail(f"\nMira Holt\nHead of Bridges\n\n{BLOCK}{NOTICE}"), "no_new_text"),
    "the notice sent back": (mail(NOTICE), "no_new_text"),
    "her own mail quoted": (mail(f"\nFrom: Mira Holt\nSent: Monday\n\npass\n\n{BLOCK}{NOTICE}"), "no_new_text"),
    "our subject, no body": (mail("", Subject="[Wednesday Club] Your turn"), "no_new_text"),
    "apple's forward": (mail(f"\nBegin forwarded message:\n\n{BLOCK}{NOTICE}"), "forward"),
    "outlook's forward": (mail(f"\n{BLOCK}{NOTICE}", Subject="WG: Your turn"), "forward"),
    "an attached mail": (multipart("mixed", ("message/rfc822", "Subject: x\n\npass"), Subject="Look"), "forward"),
    **{
        subject: (mail("pass", Subject=subject), why)
        for why, subjects in {
            "auto_reply": [
                "Out of Office: Your turn",
                "Mira Holt is out of the office",
                "Réponse automatique : [Wednesday Club] Your turn",
                "=?utf-8?b?6Ieq5YuV5b+c562U?=: Your turn",
                "[Auto-Reply] Re: Your turn",
                "[EXTERNAL] Automatic reply: Your turn",
                "Re: [Wednesday Club] Your turn (Out of office)",
                "Re: Out of Office AutoReply: [Wednesday Club] Your turn",
                "Abwesenheitsnotiz",
                "Autosvar: Your turn",
            ],
            "read_receipt": ["Gelesen: Your turn", "Not read: Your turn"],
            "bounce": ["Undeliverable: Your turn", "Delivery Status Notification (Delay)", "failure notice"],
        }.items()
        for subject in subjects
    },
    "says so": (mail("This is an automated response.\npass"), "auto_reply"),
    "null path": (mail("pass", Return_Path="< >"), "auto_reply"),
    "precedence": (mail("pass", Precedence="Junk"), "auto_reply"),
    "x-autorespond": (mail("pass", X_Autorespond="Your turn"), "auto_reply"),
    "no-reply": (mail("pass", From="no-reply@example.com"), "auto_reply"),
    "a reaction": (multipart("alternative", ("text/vnd.google.email-reaction+json", "{}")), "auto_reply"),
    "a daemon with no domain": (mail("pass", From="MAILER-DAEMON (Mail Delivery System)"), "bounce"),
    "a list": (mail("pass", List_Id="<club.example.net>"), "mailing_list"),
    "our own": (mail("pass", From="RAIL+abc@example.org"), "own_message"),
    "no sender": (mail("pass", From=None), "no_sender"),
    "many parts": (multipart("mixed", *[("text/plain", "pass")] * 101), "too_big"),
    "deep parts": (mail("Content-Type: message/rfc822\n\n" * 5000, "message/rfc822"), "too_big"),
    "deep html": (page("<div>" * 5000), "too_big"),
    "long text": (mail("pass\n" * 20_000), "too_big"),
}
