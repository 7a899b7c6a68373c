import type { Glossary } from './glossary.ts'

export const GERMAN: Glossary = {
  isHeadFirst: false,
  fillers: 'der des die das und oder ihr ihre dein deine bitte im am',
  words: `
    forename: vorname, vornamen, rufname; middle name: zweiter vorname, zweitname; surname: nachname, familienname, zuname
    forename surname: vor nachname, vor zuname; maiden name: geburtsname, madchenname, maedchenname; nickname: spitzname
    salutation: anrede; title: titel; full: vollstandiger, vollstandige, voller; birth: geburt, geburts, geb; born: geboren
    dob: gebdat, geb dat, gebdatum; birthday: geburtstag; birth place: geburtsort; birth year: jahrgang; date: datum
    year: jahr; month: monat; age: alter; sex: geschlecht; phone: telefon, rufnummer, fon; mobile phone: handy, mobil, mobiltelefon, natel
    landline: festnetz; address: adresse, anschrift, wohnanschrift, postanschrift, wohnadresse, wohnsitz
    street: strasse, strasse hausnummer, strasse nr, strasse hausnr, str nr; house number: hausnummer, hausnr, haus nr
    address 2: adresszusatz; city: ort, stadt, wohnort, gemeinde; county: landkreis, ortsteil; state: bundesland, kanton
    postcode: plz, postleitzahl; number: nummer; id: kennung; passport: reisepass, passnummer
    national id: personalausweis, ausweis; social security: sozialversicherung, sozialversicherungs, sv nummer, sv nr, svnr, ahv
    tax id: steuer id, steuernummer, steueridentifikationsnummer; insurance: versicherten, versicherungs, krankenversicherten
    driver license: fuhrerschein, fuehrerschein; card: karte, karten, kreditkarte, kreditkarten; account: konto
    plate: kennzeichen; username: benutzer, benutzername, nutzername; password: passwort, kennwort; signature: unterschrift
    updated: geandert, aktualisiert, anderungsdatum; timestamp: zeitstempel; deleted: geloscht; last: zuletzt, letzte
    home: privat; work: geschaftlich, dienstlich, beruflich; other: weitere; previous: fruhere; billing: rechnungs
    shipping: liefer; type: typ; contact: kontakt, ansprechpartner, ansprechpartnerin; emergency: notfall; relationship: beziehung
    client: klient, klientin, klienten; customer: kunde, kundin, kunden; donor: spender, spenderin; patient: patientin, patienten
    payer: zahler, zahlerin, einzahler; buyer: kaufer, kauferin
    participant: teilnehmer, teilnehmerin; member: mitglied, mitglieds; recipient: empfanger; student: schuler, schulerin, schulers
    applicant: antragsteller, antragstellerin; volunteer: ehrenamtliche, freiwillige; employee: mitarbeiter, mitarbeiterin
    child: kindes; children: kinder; holder: inhaber; spouse: ehepartner, ehegatte, ehepartners; husband: ehemann; wife: ehefrau
    father: vater, vaters; mother: mutter; parents: eltern; guardian: erziehungsberechtigte, erziehungsberechtigter, vormund
    caseworker: betreuer, betreuerin, sachbearbeiter; doctor: arzt, hausarzt; witness: zeuge; employer: arbeitgeber
    company: firmen, unternehmen; organization: verein; school: schule; project: projekt; product: produkt, artikel; file: datei
    event: veranstaltung; household: haushalt; case: aktenzeichen; order: bestell, bestellung, auftrags; invoice: rechnung
    amount: betrag; donation: spende; income: einkommen; hours: stunden; nationality: staatsangehorigkeit, nationalitat
    language: sprache; marital status: familienstand; occupation: beruf; notes: notizen, bemerkung, bemerkungen
    information: angaben; personal: personliche`,
  cues: {
    born: 'geboren, geb, geburtsdatum, geburtstag, geborene, geborenen, geborener, geborenes',
    password: 'passwort, kennwort',
    opens: 'für, fürs, vom, zum',
    kin: 'sohn, tochter, enkel, enkelin, neffe, nichte, bruder, schwester, mutter, vater, oma, opa, onkel, tante, ehemann, ehefrau, schwiegersohn, schwiegertochter, mama, papa, cousin, cousine, schwager, schwägerin, freund, freundin, nachbar, nachbarin',
    is: 'ist, lautet, war',
    username: 'benutzername, nutzername, benutzerkennung, anmeldename, benutzer, benutzerin, nutzer, nutzerin',
    code: 'türcode, alarmcode, zugangscode, tresorcode, zahlencode, geheimzahl, schlüsseltresor, schlüsselsafe, schlüsselkasten, schlüsselbox, zahlenschloss, code für die tür, code für den tresor, code für die alarmanlage, haustürcode, torcode',
    securityQuestion: 'erstes haustier, ersten haustiers, ersten haustieres, mädchenname, sicherheitsfrage',
    at: 'ät',
    dot: 'punkt',
    tell: 'frag, frag mal, grüß, grüße an',
    phone: 'telefon, telefonnummer, handy, handynummer, mobil, mobilnummer, rufnummer, festnetz, erreichbar, erreichen',
    nationalId:
      'reisepass, passnummer, ausweis, ausweisnummer, führerschein, sozialversicherungsnummer, azr, azr nr, azr nummer',
    account:
      'konto, kontonummer, kundennummer, versichertennummer, versicherungsnummer, mitgliedsnummer, personalnummer, patientennummer, aktenzeichen, kennzeichen, bg nummer, bg nr, kundennr, klientennummer, klientennr, fallnummer, fallnr, mitgliedsnr, patientennr, versichertennr',
    card: 'kreditkarte, kartennummer',
    postcode: 'plz, postleitzahl',
    fillers: 'ist, lautet, meine, unter, am',
    impersonal: 'bestellung, bestellnummer, auftrag, auftragsnummer, rechnung, rechnungsnummer, betrag, artikelnummer',
    courtesy:
      'hallo, geehrte, geehrter, danke, grüße, grüßen, tochter, nachbarin, patientin, dankeschön, tschüss, tschüs, servus, moin, huhu, damen, herren',
    takes: 'nimmt, verordnet, einnahme von',
    remark: 'bekommt, erhält, braucht, benötigt, überwiesen',
    disease: 'morbus',
    sign: 'zeichen nach, test nach, klassifikation nach, stadium nach',
    numbers:
      'ein, zehn, elf, zwölf, sechzehn, siebzehn, zwanzig, dreißig, vierzig, fünfzig, sechzig, siebzig, achtzig, neunzig, hundert',
    digits: 'null, eins, zwei, drei, vier, fünf, sechs, sieben, acht, neun',
    of: 'von',
    beforeSurname:
      'familie, fam, herr, herrn, frau, doktor, dr, arzt, ärztin, pfleger, pflegerin, anwalt, anwältin, fr, hr, frl',
    beforeGiven: 'der, die',
    whose:
      'mein, meine, meiner, meinem, dein, deine, deiner, sein, seine, seiner, ihr, ihre, ihrer, unsere, unserer, eure, ein, eine, einer, diese, dieser',
    acts: 'sagt, sagte, fragt, fragte, holt, wohnt, arbeitet, schreibt, meint',
    occupation: 'beruf, tätigkeit, beschäftigung',
    diagnosis: 'diagnose, diagnosen, verdachtsdiagnose',
    heading: 'Betreff, Betr, Anlage, Pat, V.a, Z.n, Geb',
    scheme: 'ALG, BAföG, AsylbLG, SGB, WBS, BuT',
    slang: 'achso, naja, nö, hmm, oje, ups, okidoki',
    paper:
      'bericht, protokoll, formular, antrag, bogen, notiz, vermerk, besuch, gespräch, anmeldung, übergabe, dokumentation, bescheid, bescheinigung, nachweis, gesetz, dienst, planung, beratung, übernahme, behörde',
    circumstance:
      'familienstand, wohnform, wohnsituation, bedarf, anliegen, hilfsmittel, einkommen, leistung, leistungen, schulabschluss, ausbildung, kostform, mobilität',
    care: 'dekubitus, steiß, steißbein, rollator, inkontinenz, wundversorgung, tagespflege, kurzzeitpflege, türcode, verwitwet',
    state:
      'aktuell, falsch, richtig, weg, neu, alt, leer, kaputt, gleich, anders, geheim, sicher, unsicher, bekannt, unbekannt, ungültig, gültig, abgelaufen, vergessen, verloren, gesperrt, geändert, notiert, hinterlegt, gespeichert, zurückgesetzt, nötig, erforderlich, korrekt, kurz, lang, schwach, dasselbe, egal, hier, dort, drin, dabei, nicht, noch, jetzt, auch, wichtig',
  },
}
