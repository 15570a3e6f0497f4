//! The address that students are told to open, when it is not the server's own.

use std::fmt;
use std::str::FromStr;

use hyper::Uri;

/// An `http` or `https` URL whose path ends in a slash.
#[derive(Clone, Debug, PartialEq)]
pub struct PublicUrl(Uri);

impl PublicUrl {
    pub fn is_https(&self) -> bool {
        self.0.scheme_str() == Some("https")
    }

    /// As telnet takes it, with no brackets around an IPv6 address.
    pub fn host(&self) -> &str {
        self.0.host().unwrap_or_default().trim_matches(['[', ']'])
    }

    /// Whether a request's `Host` header names it. That may leave out the usual port, or put it in.
    pub fn has_host(&self, header: &str) -> bool {
        let usual_port = if self.is_https() { ":443" } else { ":80" };
        let own = self.0.authority().map_or("", |authority| authority.as_str());
        let own = own.trim_end_matches(usual_port);
        own.eq_ignore_ascii_case(header.trim_end_matches(usual_port))
    }

    pub fn path(&self) -> &str {
        self.0.path()
    }
}

impl FromStr for PublicUrl {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let is_plain = |c: char| c.is_ascii_alphanumeric() || "-._~/".contains(c);
        let url = format!("{}/", text.trim_end_matches('/')).parse::<Uri>().ok().filter(|url| {
            matches!(url.scheme_str(), Some("http" | "https"))
                && url.host().is_some_and(|host| !host.is_empty())
                && url.path().chars().all(is_plain)
                && !text.contains(['?', '#', '@'])
        });
        url.map(Self).ok_or_else(|| {
            format!("{text:?} is not a page's address. Write it like https://school.example/games/")
        })
    }
}

impl fmt::Display for PublicUrl {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

#[cfg(test)]
mod tests {
    use super::PublicUrl;

    #[test]
    fn a_slash_is_added_and_anything_but_a_pages_address_is_refused() {
        for text in ["https://a.example", "http://[::1]:80/hurkle"] {
            assert_eq!(text.parse::<PublicUrl>().unwrap().to_string(), format!("{text}/"));
        }
        for text in
            ["a.example", "ftp://a", "http://a/?b", "http://a/#b", "http://me:pw@a", "http://a/{b}"]
        {
            assert!(text.parse::<PublicUrl>().is_err(), "{text}");
        }
    }
}
