//! SMS, by Twilio's Messages resource.

use reqwest::header::CONTENT_TYPE;

use crate::{
    ChannelSettings, Message, SendError, SetupError,
    error::required,
    http::{Answer, Http},
    urls::escaped,
};

/// Counted in UTF-16, as an SMS outside the GSM alphabet is: an emoji is two.
const MAX_TEXT_UNITS: usize = 1600;
/// The number is invalid, has replied STOP, or takes no SMS.
const NUMBER_CODES: [u64; 4] = [21211, 21610, 21614, 21635];
/// The sender is wrong or its queue is full, which the operator or time can mend.
const SENDER_CODES: [u64; 7] = [21212, 21603, 21606, 21611, 21659, 21660, 21661];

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
        let form = form_urlencoded::Serializer::new(String::new())
            .append_pair("To", number)
            .append_pair(if is_service { "MessagingServiceSid" } else { "From" }, &self.from)
            .append_pair("Body", &text_of(message))
            .finish();
        let request = http.provider.post(&self.url).basic_auth(&self.account, Some(&self.token));
        let request = request.header(CONTENT_TYPE, "application/x-www-form-urlencoded").body(form);
        let mut answer = Answer::to(request, "Twilio").await?;
        if answer.is_success() {
            answer.discard_body().await;
            return Ok(());
        }
        let code = answer.json().await["code"].as_u64();
        let name = code.map(|code| code.to_string()).unwrap_or_default();
        Err(match (answer.status, code) {
            (400, Some(code)) if NUMBER_CODES.contains(&code) => SendError::Gone(answer.reason(&name)),
            (400, Some(code)) if !SENDER_CODES.contains(&code) => SendError::Rejected(answer.reason(&name)),
            _ => answer.retry(&name),
        })
    }
}

fn text_of(message: &Message) -> String {
    let whole = format!("{}\n{}", message.short_title(), message.line);
    let whole = whole.trim();
    if whole.encode_utf16().count() <= MAX_TEXT_UNITS {
        return whole.to_owned();
    }
    // An ellipsis is outside the GSM alphabet, and would double the cost of the whole text.
    const DOTS: &str = "...";
    let mut units = DOTS.len();
    let fits = |character: &char| {
        units += character.len_utf16();
        units <= MAX_TEXT_UNITS
    };
    whole.chars().take_while(fits).chain(DOTS.chars()).collect()
}
