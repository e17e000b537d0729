//! SMS, by Twilio's Messages resource.

use reqwest::header::CONTENT_TYPE;

use crate::{
    error::{SendError, SetupError, required},
    http::{Http, HttpResponse, urls::escaped},
    message::{ELLIPSIS, Message},
    settings::ChannelSettings,
    text::cut,
};

/// Twilio accepts 1,600 but advises this limit, because carriers drop or scramble longer texts. It counts UTF-16 units,
/// as an SMS outside the GSM alphabet does, so an emoji counts as two.
const MAX_TEXT_UNITS: usize = 320;
/// The maximum and the default of Twilio's `ValidityPeriod`.
const LONGEST_VALIDITY_S: u64 = 36_000;
/// Twilio's codes for a number that is invalid, has replied STOP, or can't receive SMS.
const NUMBER_CODES: [u64; 4] = [21211, 21610, 21614, 21635];
/// Twilio's codes for a text that is empty or too long. Other codes are about the account, its sender or its
/// permissions, which the operator can fix.
const TEXT_CODES: [u64; 2] = [21602, 21617];

pub(crate) struct Twilio {
    url: String,
    account: String,
    token: String,
    from: String,
}

impl Twilio {
    pub fn new(settings: &ChannelSettings) -> Result<Option<Self>, SetupError> {
        let ChannelSettings { twilio_account, twilio_token, twilio_from, twilio_url, .. } = settings.clone();
        if twilio_account.is_none() && twilio_token.is_none() && twilio_from.is_none() {
            return Ok(None);
        }
        let account = required(twilio_account, "--twilio-account", "SMS")?;
        Ok(Some(Self {
            url: format!("{twilio_url}/2010-04-01/Accounts/{}/Messages.json", escaped(&account)),
            account,
            token: required(twilio_token, "--twilio-token", "SMS")?,
            from: required(twilio_from, "--twilio-from", "SMS")?,
        }))
    }

    pub async fn send(&self, http: &Http, number: &str, message: &Message) -> Result<(), SendError> {
        // A sender id can start with MG too, but has at most 11 characters.
        let is_service = self.from.starts_with("MG") && self.from.len() == 34;
        let validity_s =
            message.time_left().map(|left| left.as_secs().max(1)).filter(|left| *left < LONGEST_VALIDITY_S);
        let form = form_urlencoded::Serializer::new(String::new())
            .append_pair("To", number)
            .append_pair(if is_service { "MessagingServiceSid" } else { "From" }, &self.from)
            .append_pair("Body", &text_of(message))
            .extend_pairs(validity_s.map(|seconds| ("ValidityPeriod", seconds.to_string())))
            .finish();
        let request = http.provider.post(&self.url).basic_auth(&self.account, Some(&self.token));
        let request = request.header(CONTENT_TYPE, "application/x-www-form-urlencoded").body(form);
        let mut response = HttpResponse::to(request, "Twilio").await?;
        if response.is_success() {
            response.discard_body().await;
            return Ok(());
        }
        let code = response.json().await["code"].as_u64();
        let name = code.map(|code| code.to_string()).unwrap_or_default();
        Err(match (response.status, code) {
            (400, Some(code)) if NUMBER_CODES.contains(&code) => SendError::Gone(response.reason(&name)),
            (400, Some(code)) if TEXT_CODES.contains(&code) => SendError::Rejected(response.reason(&name)),
            _ => response.retry(&name),
        })
    }
}

fn text_of(message: &Message) -> String {
    // An ellipsis is outside the GSM alphabet, and would double the cost of the whole text.
    const DOTS: &str = "...";
    let whole = format!("{}\n{}", message.short_title(), message.line).replace(ELLIPSIS, DOTS);
    cut(whole.trim(), MAX_TEXT_UNITS, DOTS, char::len_utf16)
}
