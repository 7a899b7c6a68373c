import type { Glossary } from './glossary.ts'

export const ITALIAN: Glossary = {
  isHeadFirst: true,
  fillers: 'di del della dello dei il lo e tuo tua obbligatorio',
  words: `
    name: nome; full name: nominativo; middle name: secondo nome; surname: cognome; maiden name: cognome nubile
    nickname: soprannome; title: titolo; birth: nascita; born: nato, nata; birth date: data nascita; birthday: compleanno
    year: anno; month: mese; day: giorno; sex: sesso; gender: genere; email: posta elettronica, pec
    phone: telefonico, recapito telefonico; mobile phone: cellulare; landline: fisso; address: indirizzo, residenza
    street: via piazza, via numero, via civico, indirizzo via; house number: civico, numero civico; city: citta, comune, localita, comune residenza, citta residenza
    address: indirizzo residenza; region: regione; country: paese, nazione; postcode: codice postale, il cap, suo cap, tuo cap, codice avviamento postale
    place: luogo; code: codice; tax id: codice fiscale, cod fiscale, cod fisc, partita iva; passport: passaporto
    national id: carta identita, tessera sanitaria; driver license: patente; card: carta; account: conto; plate: targa
    member number: tessera, numero tessera
    username: nome utente; updated: aggiornato, aggiornamento, data aggiornamento; timestamp: informazioni cronologiche
    deleted: eliminato; work: lavoro, ufficio; billing: fatturazione; shipping: spedizione; contact: contatto
    emergency: emergenza; relationship: parentela; donor: donatore; patient: paziente; participant: partecipante
    payer: pagatore, pagante; buyer: acquirente
    student: studente, alunno; applicant: richiedente; volunteer: volontario; employee: dipendente; child: bambino
    holder: intestatario, titolare; spouse: coniuge; husband: marito; wife: moglie; parent: genitore; guardian: tutore
    son: figlio; daughter: figlia; children: figli; witness: testimone; employer: datore lavoro
    company: azienda, ditta, ragione sociale; school: scuola; project: progetto; product: prodotto; order: ordine
    invoice: fattura; amount: importo; donation: donazione; income: reddito; nationality: nazionalita, cittadinanza
    language: lingua; marital status: stato civile; occupation: professione; information: dati; personal: personali, anagrafici`,
  cues: {
    born: 'nato, nata, nascita, nasc., compleanno, compie gli anni, nati il, nate il, nacque',
    password: 'parola d’ordine',
    opens: 'di, del, della, per',
    kin: 'figlio, figlia, nipote, nipotino, nipotina, fratello, sorella, madre, padre, nonno, nonna, zio, zia, cugino, cugina, marito, moglie, genero, nuora, cognato, cognata, suocero, suocera, mamma, papà, fidanzato, fidanzata, amico, amica',
    is: 'è, era',
    username: 'nome utente, utenza, utente',
    code: "codice della porta, codice del cancello, codice del portone, codice dell’allarme, codice dell'allarme, codice allarme, codice di accesso, cassaforte, codice citofono, codice del citofono, codice portone, codice cancello",
    securityQuestion: 'primo animale, cognome da nubile, domanda di sicurezza, domanda segreta',
    at: 'chiocciola',
    dot: 'punto',
    tell: 'chiedi a, dillo a, scrivi a, avvisa, salutami, parlato con',
    postcode: 'codice postale',
    phone: 'telefono, cellulare, recapito, chiamami, chiamare, mio numero',
    nationalId: 'passaporto, carta d’identità, patente, permesso di soggiorno',
    account:
      'conto, tessera, codice cliente, polizza, targa, matricola, numero cliente, numero utente, codice assistito, numero paziente',
    card: 'carta di credito',
    fillers: 'è, il, di, mio, mia',
    impersonal: 'ordine, fattura, importo, prezzo',
    courtesy:
      'ciao, buongiorno, buonasera, egregio, egregia, gentilissima, gentilissimo, grazie, saluti, cordiali, figlia, salve, arrivederci',
    takes: 'assume, assumeva, in terapia con',
    remark: 'prende, usa, riceve, richiede, inviato, inviata',
    disease: 'morbo di, malattia di, sindrome di, segno di, scala di, manovra di, catetere',
    sign: 'segno di, scala di, manovra di, indice di, test di, riflesso di',
    numbers:
      'dieci, undici, dodici, tredici, quattordici, quindici, sedici, diciassette, diciotto, diciannove, venti, ventuno, ventotto, trenta, quaranta, cinquanta, sessanta, settanta, ottanta, novanta, cento',
    digits: 'zero, uno, due, tre, quattro, cinque, sei, sette, otto, nove',
    of: 'di',
    beforeSurname:
      'famiglia, signor, signore, signora, sig, dottor, dottore, dottoressa, dott, infermiere, infermiera, avvocato',
    beforeGiven: 'il, la',
    whose: 'mio, mia, tuo, tua, suo, sua, nostra, nostro, vostra, un, una, questa, quella',
    acts: 'dice, chiede, abita, lavora, scrive, ha detto, ha chiamato, ha chiesto',
    occupation: 'professione, occupazione, mansione, qualifica',
    diagnosis: 'diagnosi',
    heading: 'Oggetto, Allegato, Pz',
    scheme: 'ISEE, NASpI, ADI, RdC, SPID, TARI, DSU',
    slang: 'cmq, xché, vabbè, vabbe, uffa, ahimè',
    paper:
      'scheda, modulo, domanda, richiesta, relazione, verbale, diario, visita, colloquio, iscrizione, valutazione, consegne',
    circumstance: 'stato civile, abitazione, bisogno, bisogni, richiesta, ausili, reddito, titolo di studio, dieta',
    care: 'pannolone, pannoloni, deambulatore, carrozzina, decubito, sollevatore, centro diurno, casa di riposo',
    state:
      'giusta, sbagliata, errata, corretta, scaduta, cambiata, bloccata, dimenticata, persa, scritta, salvata, valida, nuova, vecchia, questa, quella, uguale, diversa, segreta, sicura, vuota, corta, lunga, debole, facile, difficile, obbligatoria, necessaria, provvisoria, temporanea, personale, importante, sotto, dietro',
  },
}
