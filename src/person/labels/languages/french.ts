import type { Glossary } from './glossary.ts'

export const FRENCH: Glossary = {
  isHeadFirst: true,
  fillers: 'de du des la le les et ou votre vos quel quelle facultatif obligatoire',
  words: `
    name: nom, noms; forename: prenom, prenoms; middle name: deuxieme prenom; surname: nom famille, nom usage, patronyme
    maiden name: nom jeune fille, nom naissance; nickname: surnom; salutation: civilite; full: complet, complete
    birth: naissance, naiss; dob: ddn; birthday: anniversaire; year: annee; month: mois; day: jour; sex: sexe
    email: courriel, adresse electronique, courrier electronique; phone: telephonique; mobile phone: portable, cellulaire, gsm
    landline: fixe; address: adresse, domicile; street: rue, voie; address 2: complement adresse; apartment: appartement, appt
    house number: numero rue, numero voie; postal: postale; city: ville, commune, localite; county: departement
    country: pays; place: lieu; number: numero; id: identifiant, matricule; passport: passeport
    social security: securite sociale, secu, nir, numero avs; social insurance: assurance sociale
    national id: carte identite, cni, registre national, piece identite; tax id: numero fiscal; driver license: permis conduire
    card: carte; account: compte; plate: immatriculation; username: utilisateur, nom utilisateur; password: mot passe, mdp
    updated: mise jour, modifie, modification; timestamp: horodateur, horodatage; deleted: supprime; last: derniere, dernier
    personal: personnel, personnelle, perso; main: principale; work: travail, professionnel, professionnelle, bureau
    other: autre; previous: ancienne, ancien; billing: facturation; shipping: livraison; emergency: urgence, cas urgence, prevenir
    relationship: lien parente; client: usager; donor: donateur, donatrice; patient: patiente; member: membre, adherent, adherente
    payer: payeur, payeuse; buyer: acheteur, acheteuse
    person: personne; beneficiary: beneficiaire; recipient: destinataire; student: eleve, etudiant, etudiante
    applicant: demandeur; volunteer: benevole; employee: salarie, employe; child: enfant; children: enfants; holder: titulaire
    spouse: conjoint, conjointe; husband: epoux; wife: epouse; father: pere; mother: mere; guardian: tuteur, representant legal
    doctor: medecin; worker: travailleur, referent; witness: temoin; lawyer: avocat; employer: employeur
    company: entreprise, societe, raison sociale; organization: organisme; school: ecole, etablissement; project: projet
    product: produit; file: fichier; event: evenement; household: foyer, menage; case: dossier; order: commande; invoice: facture
    amount: montant; income: revenu, revenus; hours: heures; nationality: nationalite; language: langue
    marital status: etat civil, situation familiale; notes: remarques; comments: commentaire, commentaires
    information: informations, renseignements, coordonnees; personal: personnelles, personnels`,
  cues: {
    born: 'né le, née le, né à, née à, né(e) le, naissance, naiss., anniversaire, ddn, nés le, nées le, naquit',
    password: 'mot de passe, mdp, code secret, digicode',
    opens: 'de, du, pour',
    kin: 'fils, fille, neveu, nièce, frère, sœur, soeur, mère, père, oncle, tante, cousine, mari, époux, épouse, gendre, maman, papa, tonton, tata, tatie, mamie, papi, papy, cousin, frangin, frangine, copain, copine, voisin, voisine',
    is: "est, était, c’est, c'est, sera",
    username: 'identifiant, utilisateur, pseudo, utilisatrice',
    code: "digicode, code de la porte, code porte, code de l’immeuble, code de l'immeuble, code du portail, code de l’alarme, code de l'alarme, code alarme, code du coffre, code d’entrée, code d'entrée, code d’accès, code d'accès, boîte à clés, interphone, code interphone",
    securityQuestion: 'premier animal, nom de jeune fille, question secrète, question de sécurité',
    at: 'arobase, arrobase',
    dot: 'point',
    tell: 'dis à, demande à, préviens, appelle, bises à, vois avec, parlé à',
    phone: 'téléphone, tél, portable, joignable, joindre, appelez, appeler, rappeler, mon numéro',
    nationalId:
      'passeport, carte d’identité, cni, titre de séjour, permis de conduire, sécu, niss, numéro national, registre national, agdref',
    account:
      'compte, dossier, allocataire, adhérent, matricule, numéro client, numéro de client, immatriculation, ipp, numéro usager, numéro d’usager, numéro bénéficiaire, numéro de bénéficiaire, numéro patient',
    card: 'carte',
    postcode: 'code postal',
    fillers: 'est, le, mon, son, votre, au, moi',
    impersonal: 'commande, facture, montant, prix, colis',
    courtesy:
      'bonjour, bonsoir, salut, chère, cordialement, bisous, madame, monsieur, voisine, coucou, bjr, bsr, merci, cdlt',
    takes: 'prend du, prend de la, prends du',
    remark: 'prend, reçoit, utilise, demande, orienté, orientée',
    disease: 'maladie de, syndrome de, signe de, échelle de, manœuvre de, sonde de',
    sign: 'signe de, échelle de, manœuvre de, manoeuvre de, score de, test de, indice de, réflexe de, classification de',
    numbers:
      'dix, onze, douze, treize, quatorze, quinze, seize, vingt, vingts, trente, quarante, cinquante, soixante, cent',
    digits: 'zéro, un, deux, trois, quatre, cinq, six, sept, huit, neuf',
    of: 'de',
    beforeSurname: 'famille, monsieur, madame, mme, mr, docteur, dr, maître, infirmier, infirmière',
    whose: 'ma, ta, sa, mon, ton, son, notre, votre, leur, un, une, cette, ce',
    occupation: 'profession, métier, emploi, poste',
    diagnosis: 'diagnostic, motif de consultation',
    heading: 'Objet, PJ, DDN, ATCD, TTT',
    scheme:
      'ADA, RSA, AAH, APL, ASS, ARE, ASPA, AME, CMU, CSS, PAJE, SMIC, OQTF, IRTF, DALO, APA, PCH, MDPH, CCAS, SSIAD, IDE, IDEL',
    slang: 'jarrive, jsuis, jpeux, jvais, jsais, jespere, jattends, chuis, tkt, dsl, ouais, oups, bref',
    paper:
      'fiche, formulaire, demande, rapport, compte rendu, transmission, transmissions, visite, entretien, bilan, attestation, inscription, évaluation',
    circumstance:
      'situation familiale, état civil, logement, besoin, besoins, demande, aides techniques, ressources, régime, niveau d’études',
    care: 'escarre, escarres, ergo, déambulateur, téléalarme, téléassistance, pilulier, érythème, accueil de jour, centre de jour',
    state:
      'faux, bon, mauvais, perdu, expiré, oublié, changé, modifié, bloqué, noté, écrit, réinitialisé, erroné, correct, incorrect, valide, invalide, valable, nouveau, ancien, vide, secret, inconnu, différent, identique, pareil, court, long, faible, simple, compliqué, obligatoire, nécessaire, requis, quoi, dessus, dessous, derrière, important, personnel, confidentiel',
  },
}
