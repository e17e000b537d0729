<?xml version="1.0" encoding="UTF-8"?>
<alert xmlns="urn:oasis:names:tc:emergency:cap:1.2">
  <identifier>flood-1</identifier>
  <sender>floods@town.example</sender>
  <sent>{sent}</sent>
  <status>Actual</status>
  <msgType>Alert</msgType>
  <scope>Public</scope>
  <info>
    <language>en</language>
    <category>Met</category>
    <event>Flood</event>
    <urgency>Immediate</urgency>
    <severity>Extreme</severity>
    <certainty>Observed</certainty>
    <expires>{expires}</expires>
    <headline>Flood warning</headline>
    <instruction>Keep away from the river</instruction>
    <area>
      <areaDesc>Both banks of the river</areaDesc>
      <polygon>{polygon}</polygon>
    </area>
  </info>
</alert>
