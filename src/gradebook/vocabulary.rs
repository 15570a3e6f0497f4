//! The words that schools' systems put in headers and cells, in the commoner languages.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::name::{NameKey, unaccented};

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    FirstName,
    LastName,
    /// A whole name or, beside a column for one half, the other half.
    Name,
    Number,
    /// A bare "ID", which is the student number unless the file has a better one.
    Id,
    Login,
    OtherId,
    Email,
    Section,
    /// A role or a status, which may show that the row is no current student.
    Status,
    Enabled,
    /// Never read, and never overwritten.
    Reserved,
}

/// Where a file has several headers of one kind, the one that is earliest here is used.
const HEADERS: [(Kind, &str); 12] = [
    (
        Kind::FirstName,
        "first name|given name|given names|first names|forename|forenames|first|\
        given|fname|first middle|first middle name|first and middle name|first and middle names|\
        first name middle name|first MI|\
        preferred first name|vorname|rufname|prénom|prénoms|nombres|primeiro nome|nome próprio|\
        voornaam|roepnaam|förnamn|fornavn|etunimi|imię|křestní jméno|keresztnév|prenume|ad|adı|\
        nama depan|όνομα|имя|ім'я|שם פרטי|الاسم الأول|पहला नाम|名|名字",
    ),
    (
        Kind::LastName,
        "last name|family name|surname|last|family|lname|\
        nachname|familienname|\
        nom de famille|apellidos|apellido|cognoms|cognome|sobrenome|apelido|último nome|achternaam|\
        efternamn|etternavn|efternavn|sukunimi|nazwisko|příjmení|priezvisko|vezetéknév|soyad|\
        soyadı|nama belakang|họ|họ đệm|επώνυμο|επίθετο|фамилия|прізвище|שם משפחה|اسم العائلة|\
        الاسم الأخير|نام خانوادگی|उपनाम|นามสกุล|姓|姓氏|성",
    ),
    (
        Kind::Name,
        "full name|student name|name of student|name|names|display name|sortable name|\
        last first middle|last first MI|first middle last|first last|\
        last name first name|last first|surname forename|first name last name|first and last name|\
        vollständiger name|name vorname|nom complet|nom prénom|nom et prénom|nom|nombre completo|\
        apellidos y nombre|nombre y apellidos|nombre|nome completo|nome|naam|namn|navn|nimi|\
        imię i nazwisko|jméno|meno|név|nume|ad soyad|adı soyadı|nama|nama lengkap|họ và tên|họ tên|\
        tên|ονοματεπώνυμο|фио|піб|שם|שם מלא|الاسم|اسم الطالب|نام|नाम|ชื่อ|氏名|名前|姓名|성명|이름|\
        student|students|pupil|pupils|learner|participant|player|schüler|schülerin|élève|étudiant|\
        alumno|alumna|estudiante|aluno|estudante|studente|alunno|leerling|elev|uczeń|\
        ученик|студент",
    ),
    (
        Kind::Number,
        "SIS user ID|student ID|student number|student no|student ID number|\
        OrgDefinedId|ID number|identifier|SID|SIS ID|pupil ID|admission number|admission no|adno|\
        roll number|roll no|registration number|matriculation number|candidate number|UPN|\
        matrikelnummer|ID-Nummer|schülernummer|numéro d'identification|numéro étudiant|\
        numéro d'étudiant|número de ID|número de identificación|matrícula|número de identificação|\
        matricola|codice identificativo|studentnummer|leerlingnummer|numer ID|numer indeksu|\
        öğrenci no|NIM|NIS|индивидуальный номер|الرقم الجامعي|学籍番号|IDナンバー|学号|學號|학번",
    ),
    (Kind::Id, "ID"),
    (
        Kind::Login,
        "SIS login ID|username|login|login ID|login name|NetID|benutzername|anmeldename|\
        nom d'utilisateur|identifiant|nombre de usuario|usuario|nome utente|nome de usuário|\
        gebruikersnaam|användarnamn|логин|ユーザ名|用户名",
    ),
    (Kind::OtherId, "sourcedId|user ID|Canvas user ID|integration ID"),
    (
        Kind::Email,
        "email|email address|student email|school email|mail|E-Mail-Adresse|courriel|\
        adresse de courriel|adresse e-mail|correo|correo electrónico|dirección de correo|\
        endereço de email|indirizzo email|e-mailadres|adres e-mail|e-post|e-postadress|sähköposti|\
        e-posta|адрес электронной почты|почта|البريد الإلكتروني|メールアドレス|メール|电子邮件|\
        电子邮件地址|邮箱|이메일",
    ),
    (
        Kind::Section,
        "section|section name|sections|groups|group|class|class name|period|form|\
        tutor group|reg group|homeroom|klasse|gruppe|gruppen|classe|groupe|groupes|grupo|grupos|\
        sección|clase|turma|gruppi|klas|groep|klass|klasa|sınıf|группа|группы|класс|クラス|班级|반",
    ),
    (
        Kind::Status,
        "role|roles|status|enrollment status|enrolment status|reg status|registration status|\
        student status|course status|enrollment state|rolle|rollen|rol",
    ),
    (Kind::Enabled, "enabledUser"),
    (
        Kind::Reserved,
        "End-of-Line Indicator|password|middle name|root account|availability|\
        last access",
    ),
];

/// Words that may stand before any header, as in "Student's Legal Surname".
const QUALIFIERS: &str = "student|students|pupil|pupils|learner|s|legal|official";

/// Roles and statuses of people who are not in the class.
const NOT_ENROLLED: &str = "teacher|non-editing teacher|instructor|tutor|TA|teaching assistant|\
    staff|aide|administrator|admin|manager|designer|grader|observer|proctor|parent|guardian|\
    relative|lehrer|lehrerin|trainer/in|enseignant|profesor|professor|docente|docent";

/// A status with one of these words, such as "Web Dropped", is not that of a current student.
const LEFT_THE_CLASS: &str = "tobedeleted|deleted|inactive|drop|dropped|withdraw|withdrawn|\
    withdrew|withdrawal|cancelled|canceled|unenrolled|wait|waitlist|waitlisted";

/// In American colleges, a column headed "Class" holds the year of study.
const YEARS_OF_STUDY: &str = "freshman|first year|sophomore|junior|senior|graduate";

/// A header with one of these words is about somebody other than the student.
const OTHER_PEOPLE: &str = "parent|parents|guardian|carer|mother|father|contact|emergency|teacher|\
    instructor|tutor|advisor|adviser";

/// What gradebooks write in the name column of a row that is about the marks.
const LABELS: &str = "date|due date|mean";
/// A row of totals has one of these words for a name, perhaps among numbers and [`BESIDE_TOTALS`].
const TOTALS: &str = "total|totals|subtotal|sum|count|average|median|highest|lowest|students|\
    pupils|summe|gesamt|gesamtergebnis|anzahl|totaal|totale|totalt|razem|toplam|\
    итого|всего|合計|合计|总计|합계";
const BESIDE_TOTALS: &str = "grand|class|overall|number|of|student|enrolled|general|score|grade";
const MAXIMUM_LABELS: &str = "points possible|possible points|points|max points|maximum|\
    max score|max marks|out of|full marks";

/// The kind of column that a header announces, and its rank. The lowest rank is the best.
pub fn header(text: &str) -> Option<(Kind, usize)> {
    static KNOWN: LazyLock<HashMap<NameKey, (Kind, usize)>> = LazyLock::new(|| {
        let mut known = HashMap::new();
        let mut rank = 0;
        for (kind, words) in HEADERS {
            for word in words.split('|') {
                known.insert(NameKey::loose(word), (kind, rank));
                rank += 1;
            }
        }
        known
    });
    // "Name (required)" is a name, but "Group (4321)" is an assignment in Canvas.
    let remark = text.split_once('(').filter(|(_, remark)| !remark.contains(char::is_numeric));
    let text = remark.map_or(text, |(text, _)| text);
    let text = text.replace('#', "number");
    if let Some(&known) = KNOWN.get(&NameKey::loose(&text)) {
        return Some(known);
    }
    let rest = without_qualifiers(&text);
    // In a list with no header, "Student Ten" is somebody.
    if is_also_a_name(&rest) && !is_among("last|given", &rest) {
        return None;
    }
    KNOWN.get(&NameKey::loose(&rest)).copied()
}

fn without_qualifiers(header: &str) -> String {
    // Some systems run the words together, as in "StudentLastName".
    let words = unaccented(&header.replace("Student", " Student "));
    let rest = words.split_whitespace().skip_while(|word| is_among(QUALIFIERS, word));
    rest.collect::<Vec<_>>().join(" ")
}

/// Whether a header could as well be somebody's name in a list that has no header.
pub fn is_also_a_name(header: &str) -> bool {
    is_among("Ad|Adi|Given|Last|Meno|Nim|Nimi|Nis|Sid|Ten|Ho", header.trim())
}

pub fn is_not_enrolled(status: &str) -> bool {
    is_among(NOT_ENROLLED, status) || has_word_among(LEFT_THE_CLASS, status)
}

pub fn is_year_of_study(text: &str) -> bool {
    is_among(YEARS_OF_STUDY, text)
}

/// Whether a header such as "Campus Email" could be that of the student's own address.
pub fn could_be_email(header: &str) -> bool {
    header.to_lowercase().contains("mail") && !has_word_among(OTHER_PEOPLE, header)
}

pub fn is_label(name: &str) -> bool {
    is_among(LABELS, name.trim_end_matches(':')) || is_maximum_label(name) || is_total(name)
}

/// Whether a name is such as "Total", "Class average" or "Total: 28 students".
pub fn is_total(name: &str) -> bool {
    let name = name.to_lowercase();
    let words = name.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    let telling: Vec<&str> = words.filter(|word| !is_among(BESIDE_TOTALS, word)).collect();
    !telling.is_empty() && telling.iter().all(|word| is_among(TOTALS, word))
}

pub fn is_maximum_label(name: &str) -> bool {
    is_among(MAXIMUM_LABELS, name.trim_end_matches(':'))
}

fn has_word_among(words: &str, text: &str) -> bool {
    unaccented(text).split(' ').any(|word| is_among(words, word))
}

pub fn is_among(words: &str, text: &str) -> bool {
    words.split('|').any(|word| word.eq_ignore_ascii_case(text))
}
