import type { Glossary } from './glossary.ts'

export const DUTCH: Glossary = {
  isHeadFirst: false,
  fillers: 'van de het en uw je jouw verplicht',
  words: `
    name: naam; forename: voornaam, voornamen, roepnaam; middle name: tweede naam; surname: achternaam, familienaam
    forename surname: voor achternaam; particle: tussenvoegsel, tussenvoegsels, voorvoegsel; initials: voorletters
    maiden name: meisjesnaam, geboortenaam; nickname: bijnaam; salutation: aanhef; full: volledige; birth: geboorte
    birthday: verjaardag; birth place: geboorteplaats; year: jaar; month: maand; day: dag; age: leeftijd; sex: geslacht
    phone: telefoon; mobile phone: mobiel, mobiele; address: adres, woonadres, postadres; house number: huisnummer, huisnr
    street: straat, straatnaam, straat huisnummer, straat nummer, straat nr; apartment: toevoeging, huisnummer toevoeging
    city: woonplaats, plaats, stad, gemeente, plaatsnaam; province: provincie; passport: paspoort
    national id: bsn, burgerservicenummer, rijksregisternummer, sofinummer; driver license: rijbewijs; account: rekening
    plate: kenteken; username: gebruiker, gebruikersnaam; password: wachtwoord; signature: handtekening
    updated: gewijzigd, bijgewerkt; timestamp: tijdstempel; deleted: verwijderd; last: laatst; home: thuis, prive; work: werk, zakelijk
    contact: contactpersoon; emergency: nood, noodgeval, noodgevallen; customer: klant; donor: donateur; member: lid, lidmaatschap
    payer: betaler; buyer: koper
    member number: lidnummer, lidnr
    participant: deelnemer; person: persoon; recipient: ontvanger; student: leerling; applicant: aanvrager
    volunteer: vrijwilliger; employee: medewerker; children: kinderen; holder: houder; spouse: echtgenoot, echtgenote
    father: vader; mother: moeder; parent: ouder, ouders; guardian: voogd, verzorger; doctor: huisarts; employer: werkgever
    company: bedrijf, bedrijfs; organization: organisatie; file: bestand, bestands; household: huishouden; invoice: factuur
    amount: bedrag; income: inkomen; hours: uren; nationality: nationaliteit; language: taal; marital status: burgerlijke staat
    occupation: beroep; notes: opmerkingen, notities; information: gegevens; personal: persoonlijke, persoons`,
  cues: {
    born: 'geboren, geboortedatum, verjaardag, jarig',
    password: 'wachtwoord',
    opens: 'van, voor',
    kin: 'zoon, zoontje, dochter, dochtertje, kleinzoon, kleindochter, neef, neefje, nichtje, broer, broertje, zus, zusje, moeder, vader, oma, opa, oom, tante, schoonzoon, schoondochter, mama, papa, nicht, zwager, schoonzus, vriend, vriendin, buurman, buurvrouw',
    username: 'gebruikersnaam, inlognaam, gebruiker',
    code: 'deurcode, alarmcode, toegangscode, kluiscode, pincode, sleutelkluis, sleutelkluisje, code van de deur, code van de kluis, code van het alarm, portiekcode, poortcode',
    securityQuestion: 'eerste huisdier, meisjesnaam, beveiligingsvraag, geheime vraag',
    at: 'apenstaartje, apenstaart',
    dot: 'punt',
    tell: 'vraag aan, vraag het aan, zeg tegen, groetjes aan, groeten aan',
    phone: 'telefoon, telefoonnummer, mobiel, bereikbaar, bel me, bellen',
    nationalId: 'paspoort, paspoortnummer, rijbewijs, identiteitskaart',
    account:
      'rekening, rekeningnummer, klantnummer, polisnummer, dossiernummer, lidnummer, kenteken, cliëntnummer, cliëntnr, klantnr, dossiernr, patiëntnummer, patiëntnr, polisnr, relatienummer, relatienr, zaaknummer',
    card: 'creditcard',
    fillers: 'mijn, op',
    impersonal: 'bestelling, bestelnummer, ordernummer, factuur, factuurnummer, bedrag',
    courtesy:
      'geachte, groet, groeten, groetjes, liefs, doei, bedankt, mevrouw, meneer, buurvrouw, dochter, dankjewel, dankuwel, doeg, houdoe',
    takes: 'slikt',
    remark: 'gebruikt, krijgt, neemt, doorverwezen',
    disease: 'ziekte van, syndroom van, schaal van',
    sign: 'teken van, proef van, test van, schaal van',
    numbers:
      'tien, elf, twaalf, dertien, veertien, twintig, dertig, veertig, vijftig, zestig, zeventig, tachtig, negentig, honderd',
    digits: 'nul, een, twee, drie, vier, vijf, zes, zeven, acht, negen',
    of: 'van',
    beforeSurname:
      'familie, fam, gezin, meneer, mevrouw, mevr, dhr, dokter, dr, huisarts, juf, meester, mw, heer, mijnheer',
    whose: 'mijn, je, jouw, zijn, haar, onze, ons, hun, uw, een, deze, die',
    occupation: 'beroep, functie',
    diagnosis: 'diagnose',
    heading: 'Onderwerp, Betreft, Bijlage',
    scheme: 'WIA, WW, AOW, WMO, Wmo, WSNP, MVV, DigiD',
    slang: 'ofzo, effe, gwn, oeps, tja, nouja',
    paper:
      'verslag, rapport, rapportage, formulier, aanvraag, bezoek, gesprek, overdracht, notitie, aanmelding, intake, wet, dienst, hulp, regeling, toeslag, uitkering, verklaring',
    circumstance:
      'burgerlijke staat, woonsituatie, woonvorm, hulpvraag, nodig, hulpmiddelen, inkomen, opleiding, dieet',
    care: 'decubitus, rollator, scootmobiel, steunkousen, baxterrol, medicijnrol, tillift, dagbesteding, weduwnaar',
    state:
      'fout, goed, kwijt, weg, nieuw, oud, leeg, anders, geheim, veilig, bekend, onbekend, geldig, ongeldig, verlopen, vergeten, gewijzigd, veranderd, geblokkeerd, gereset, verkeerd, onjuist, juist, nodig, verplicht, kort, lang, zwak, hetzelfde, hier, daar, niet, belangrijk',
  },
}
